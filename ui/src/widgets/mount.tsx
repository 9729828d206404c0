import { StrictMode, type ReactNode } from "react";
import { createRoot } from "react-dom/client";
import "../styles/fonts";
import "../styles/base.css";
import "../styles/controls.css";
import "../styles/widgets.css";

export function mount(page: ReactNode) {
  const root = document.getElementById("root");
  if (!root) throw new Error("The page has no element with the id `root`.");
  createRoot(root).render(<StrictMode>{page}</StrictMode>);
}
