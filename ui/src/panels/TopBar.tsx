import { showPopup } from "../api/client";
import { count } from "../text/count";
import { useDesk, type Page } from "./desk";

const TABS = { staff: "Staff", tools: "Tools", activity: "Activity", settings: "Settings" };
type Tab = keyof typeof TABS;

const TAB_OF: Record<Page["kind"], Tab> = {
  staff: "staff",
  hire: "staff",
  employee: "staff",
  tools: "tools",
  add_tool: "tools",
  tool: "tools",
  duplicate_tool: "tools",
  activity: "activity",
  settings: "settings",
};

export function TopBar({ page, waiting }: { page: Page; waiting: number }) {
  const { open, attempt } = useDesk();
  return (
    <header className="bar">
      <h1 className="grow">Toolroom</h1>
      <div role="status">
        {waiting > 0 && (
          <button className="waiting" onClick={() => attempt(showPopup())}>
            {count(waiting, "request")} waiting
          </button>
        )}
      </div>
      <nav className="tabs" aria-label="Panels">
        {(Object.keys(TABS) as Tab[]).map((tab) => (
          <button key={tab} aria-current={TAB_OF[page.kind] === tab && "page"} onClick={() => open({ kind: tab })}>
            {TABS[tab]}
          </button>
        ))}
      </nav>
    </header>
  );
}
