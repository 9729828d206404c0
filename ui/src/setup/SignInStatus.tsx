import { command } from "../api/client";
import type { Failure, SignInProgress } from "../api/generated";
import { useAction } from "../api/useAction";
import { CopyButton } from "../widgets/CopyButton";
import { FailureNote } from "../widgets/FailureNote";
import { Literal } from "../widgets/Literal";

interface Props {
  tool: string;
  progress: SignInProgress | null;
  /** Of the latest attempt to start one, which is newer than any `progress`. */
  failure: Failure | undefined;
}

/** A sign-in that waits for the browser, or that went wrong. */
export function SignInStatus({ tool, progress, failure }: Props) {
  const aside = useAction();
  return (
    <>
      <FailureNote failure={aside.failure ?? failure} />
      {progress?.state === "failed" && !failure && (
        <p className="note bad" role="alert">
          <Literal text={progress.message} />
        </p>
      )}
      {progress?.url && (
        <div className="note wait stack" role="status">
          <p>{progress.message}</p>
          <div className="row">
            <CopyButton text={progress.url} label="Copy its address" action={aside} />
            <button type="button" onClick={() => aside.run(() => command("login_cancel", { tool }))}>
              Cancel
            </button>
          </div>
        </div>
      )}
    </>
  );
}
