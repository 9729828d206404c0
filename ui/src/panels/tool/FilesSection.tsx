import { editFile, reveal } from "../../api/client";
import { spellInvisible } from "../../text/invisible";
import { Lines } from "../../widgets/Lines";
import { Literal } from "../../widgets/Literal";
import { useDesk } from "../desk";
import type { RendererProps } from "./sections";

export function FilesSection({ section: { files }, tool, definition: { folder } }: RendererProps<"files">) {
  const { attempt } = useDesk();
  if (files.length === 0) return <p className="small muted">This tool needs no files of its own.</p>;
  if (!folder) {
    return (
      <>
        <Lines className="well lines" lines={files} />
        <p className="small muted">These are part of Toolroom.</p>
      </>
    );
  }
  return (
    <>
      <ul className="files well lines bounded">
        {files.map((file) => (
          <li key={file}>
            <button
              className="link"
              aria-label={`Edit ${spellInvisible(file)}`}
              onClick={() => attempt(editFile(tool.id, file), `${spellInvisible(file)} opens in your editor.`)}
            >
              <Literal text={file} />
            </button>
          </li>
        ))}
      </ul>
      <div className="row">
        <p className="grow small muted">Each opens in your text editor. A saved edit is live on the next call.</p>
        <button onClick={() => attempt(reveal(folder))}>Show the folder</button>
      </div>
    </>
  );
}
