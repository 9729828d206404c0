import { useState } from "react";
import { useQuery } from "../../api/useQuery";
import { Check } from "../../widgets/Check";
import { Choice } from "../../widgets/Choice";
import { Loaded } from "../../widgets/Loaded";
import { Select } from "../../widgets/Select";
import { useDesk } from "../desk";
import { PageHeader } from "../PageHeader";
import { Deliveries } from "./Deliveries";
import { Ledger } from "./Ledger";

const VIEWS = { ledger: "Ledger", files: "Files sent to you" };
const ENTRIES_PER_PAGE = 25;

export function ActivityPage() {
  const [view, setView] = useState<keyof typeof VIEWS>("ledger");
  return (
    <>
      <PageHeader title="Activity" detail="Every call and every decision, newest first" />
      <Choice label="What to show" options={VIEWS} value={view} onChange={setView} />
      {view === "ledger" ? <FilteredLedger /> : <Deliveries />}
    </>
  );
}

function FilteredLedger() {
  const { employees } = useDesk().office;
  const [employee, setEmployee] = useState("");
  const [all, setAll] = useState(true);
  return (
    <div className="stack">
      <div className="row spread">
        <Select
          label="Whose activity"
          options={[["", "Everyone"], ...employees.map(({ id, name }) => [id, name] as const)]}
          value={employee}
          onChange={setEmployee}
        />
        <Check checked={all} onChange={setAll}>
          With your decisions
        </Check>
      </div>
      <PagedLedger key={`${employee} ${String(all)}`} employee={employee || undefined} all={all} />
    </div>
  );
}

function PagedLedger(filter: { employee: string | undefined; all: boolean }) {
  // Pages are marked by `seq`, so new calls do not shift a page that is being read.
  const [marks, setMarks] = useState<number[]>([]);
  // One entry more than a page shows whether there is another.
  const query = useQuery("log", { ...filter, limit: ENTRIES_PER_PAGE + 1, before: marks.at(-1) });
  return (
    <Loaded query={query}>
      {(entries) => {
        const nextMark = entries.length > ENTRIES_PER_PAGE ? entries[ENTRIES_PER_PAGE - 1]?.seq : undefined;
        return (
          <>
            <Ledger
              entries={entries.slice(0, ENTRIES_PER_PAGE)}
              empty="Nothing yet. Grant an agent a tool and ask it to use it: each call will appear here."
            />
            <nav className="row end" aria-label="Pages">
              {marks.length > 0 && <button onClick={() => setMarks(marks.slice(0, -1))}>Newer</button>}
              {nextMark !== undefined && <button onClick={() => setMarks([...marks, nextMark])}>Older</button>}
            </nav>
          </>
        );
      }}
    </Loaded>
  );
}
