// What the room is told and what it tells: its whole interface to the rest of the UI.

export interface SceneTool {
  id: string;
  name: string;
  category: string;
  state: "ready" | "needs_setup" | "needs_review" | "disabled" | "broken";
  restricted: boolean;
  /** A PNG data URL, 16×16 or larger. */
  icon: string | null;
}

export interface SceneEmployee {
  id: string;
  name: string;
  role: string;
  /** Hosted, or an outside agent that is connected. */
  present: boolean;
  /** A request of theirs waits for the CEO. */
  waiting: boolean;
  /** The tool of a call that is running. */
  using: string | null;
  tools: { id: string; readOnly: boolean }[];
}

export interface Scene {
  tools: SceneTool[];
  employees: SceneEmployee[];
}

export type Target =
  | { kind: "tool"; tool: string }
  | { kind: "employee"; employee: string }
  | { kind: "held"; employee: string; tool: string }
  | { kind: "vacancy" }
  | { kind: "ceo" };

export interface RoomEvents {
  /** A tool was dropped on an employee; with Shift held, `readOnly`. */
  grant(employee: string, tool: string, readOnly: boolean): void;
  /** A tool was dragged from a desk back to the equipment room. */
  revoke(employee: string, tool: string): void;
  open(target: Target): void;
}

export interface Room {
  show(scene: Scene): void;
  destroy(): void;
}
