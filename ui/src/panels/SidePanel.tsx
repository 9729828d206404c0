import { ActivityPage } from "./activity/ActivityPage";
import { useDesk, type Page } from "./desk";
import { EmployeePage } from "./employee/EmployeePage";
import { HirePage } from "./employee/HirePage";
import { StaffPage } from "./employee/StaffPage";
import { SettingsPage } from "./SettingsPage";
import { AddToolPage } from "./tool/add/AddToolPage";
import { DuplicateToolPage } from "./tool/DuplicateToolPage";
import { ToolPage } from "./tool/ToolPage";
import { ToolsPage } from "./tool/ToolsPage";

export function SidePanel({ page }: { page: Page }) {
  return (
    <aside className="panel">
      <Contents page={page} />
    </aside>
  );
}

/** An employee or a tool can vanish while its page is open; the list then takes its place. */
function Contents({ page }: { page: Page }) {
  const { office } = useDesk();
  switch (page.kind) {
    case "staff":
      return <StaffPage />;
    case "hire":
      return <HirePage />;
    case "employee": {
      const employee = office.employees.find(({ id }) => id === page.id);
      return employee ? <EmployeePage employee={employee} justHired={page.justHired ?? false} /> : <StaffPage />;
    }
    case "tools":
      return <ToolsPage />;
    case "add_tool":
      return <AddToolPage />;
    case "tool":
    case "duplicate_tool": {
      const tool = office.tools.find(({ id }) => id === page.id);
      if (!tool) return <ToolsPage />;
      return page.kind === "tool" ? <ToolPage tool={tool} /> : <DuplicateToolPage tool={tool} />;
    }
    case "activity":
      return <ActivityPage />;
    case "settings":
      return <SettingsPage />;
  }
}
