import { Literal } from "./Literal";

/** Short texts by name. Empty ones are left out. */
export function Facts({ facts }: { facts: Record<string, string> }) {
  return (
    <dl className="facts">
      {Object.entries(facts)
        .filter(([, fact]) => fact)
        .map(([name, fact]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>
              <Literal text={fact} />
            </dd>
          </div>
        ))}
    </dl>
  );
}
