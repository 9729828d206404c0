import { openLink } from "../api/client";
import { useAction } from "../api/useAction";
import { FailureNote } from "../widgets/FailureNote";
import { Literal } from "../widgets/Literal";
import { Snippet } from "../widgets/Snippet";

interface Props {
  section: { credentials_help_text: string; credentials_help_url: string; redirect_uri?: string };
}

/** How to come by a key or a client. The link is spelled out, since a manifest chose it. */
export function CredentialsHelp({ section }: Props) {
  const { credentials_help_text: text, credentials_help_url: url, redirect_uri } = section;
  const { run, failure } = useAction();
  return (
    <>
      {(text || url) && (
        <div className="help small">
          {text && <Literal text={text} />}
          {url && (
            <button type="button" className="link outward" onClick={() => run(() => openLink(url))}>
              <Literal text={url} />
            </button>
          )}
        </div>
      )}
      <FailureNote failure={failure} />
      {redirect_uri && <Snippet caption="The redirect address to register" text={redirect_uri} />}
    </>
  );
}
