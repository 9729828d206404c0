import { useState } from "react";
import type { EmployeeView, Level } from "../../api/generated";
import { Part } from "../../widgets/Part";
import { Select } from "../../widgets/Select";
import { nameOf, useDesk } from "../desk";
import { grant, LEVELS, revoke } from "../grants";
import { ToolIcon } from "../tool/ToolIcon";

const LEVEL_OPTIONS = Object.entries(LEVELS) as [Level, string][];

export function HoldingsPart({ employee }: { employee: EmployeeView }) {
  const desk = useDesk();
  return (
    <Part title="Tools held">
      {employee.tools.length === 0 && (
        <p className="empty">Empty-handed. Drag a tool from the shelves onto them, or choose one below.</p>
      )}
      <ul className="list">
        {employee.tools.map(({ tool, level }) => {
          const name = nameOf(desk.office.tools, tool);
          return (
            <li key={tool} className="row">
              <ToolIcon tool={tool} />
              <button className="link grow" onClick={() => desk.open({ kind: "tool", id: tool })}>
                {name}
              </button>
              <Select
                label={`Access to ${name}`}
                options={LEVEL_OPTIONS}
                value={level}
                onChange={(chosen) => grant(desk, employee.id, tool, chosen)}
              />
              <button aria-label={`Revoke ${name}`} onClick={() => revoke(desk, employee.id, tool)}>
                Revoke
              </button>
            </li>
          );
        })}
      </ul>
      <GrantAnother employee={employee} />
    </Part>
  );
}

function GrantAnother({ employee }: { employee: EmployeeView }) {
  const desk = useDesk();
  const [picked, setPicked] = useState<string>();
  const [level, setLevel] = useState<Level>("full");
  const onShelves = desk.office.tools.filter(({ id }) => !employee.tools.some(({ tool }) => tool === id));
  const tool = onShelves.find(({ id }) => id === picked) ?? onShelves[0];
  if (!tool) return null;
  return (
    <div className="row grant">
      <Select
        label="Tool to grant"
        options={onShelves.map(({ id, name }) => [id, name])}
        value={tool.id}
        onChange={setPicked}
      />
      <Select label="Access to grant" options={LEVEL_OPTIONS} value={level} onChange={setLevel} />
      <button className="primary" onClick={() => grant(desk, employee.id, tool.id, level)}>
        Grant
      </button>
    </div>
  );
}
