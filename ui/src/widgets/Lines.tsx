import { Literal } from "./Literal";

/** Short texts from a tool, one under another. */
export function Lines({ lines, className }: { lines: string[]; className: string }) {
  return (
    <ul className={className}>
      {lines.map((line, index) => (
        <li key={index}>
          <Literal text={line} />
        </li>
      ))}
    </ul>
  );
}
