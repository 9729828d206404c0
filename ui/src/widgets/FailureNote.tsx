import type { Failure } from "../api/generated";

export function FailureNote({ failure }: { failure: Failure | undefined }) {
  if (!failure) return null;
  return (
    <div className="note bad" role="alert">
      <p>{failure.message}</p>
      {failure.hints.map((hint) => (
        <p key={hint} className="small">
          {hint}
        </p>
      ))}
    </div>
  );
}
