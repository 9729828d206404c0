import { useEffect, useId, useRef } from "react";

export interface Question {
  title: string;
  text: string;
  yes: string;
  /** A yes cannot be taken back. */
  final?: true;
}

export interface Asked {
  question: Question;
  answer: (yes: boolean) => void;
}

export function Confirmation({ asked: { question, answer }, onClose }: { asked: Asked; onClose: () => void }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useEffect(() => dialog.current?.showModal(), []);

  function close() {
    answer(dialog.current?.returnValue === "yes");
    onClose();
  }

  // Cancel comes first so that it is the button that takes focus.
  return (
    <dialog ref={dialog} aria-labelledby={titleId} onClose={close}>
      <div className="stack">
        <h2 id={titleId}>{question.title}</h2>
        <p>{question.text}</p>
        <div className="row end">
          <button onClick={() => dialog.current?.close()}>Cancel</button>
          <button className={question.final ? "danger" : "primary"} onClick={() => dialog.current?.close("yes")}>
            {question.yes}
          </button>
        </div>
      </div>
    </dialog>
  );
}
