import { useState } from "react";
import type { RequestView } from "../api/generated";
import { Approval } from "./Approval";
import { Denial } from "./Denial";
import { useGuard } from "./useGuard";

/** Neither half is a `<form>`, so Enter in a field submits nothing. */
export function Answer({ request }: { request: RequestView }) {
  const guard = useGuard();
  const [denying, setDenying] = useState(false);
  return (
    <footer className="answer stack">
      {denying ? (
        <Denial request={request} onBack={() => setDenying(false)} />
      ) : (
        <Approval request={request} guard={guard} onDeny={() => setDenying(true)} />
      )}
    </footer>
  );
}
