import { exposeInvisible } from "../text/invisible";

/** Text from a tool or an agent, with every character in plain sight. */
export function Literal({ text }: { text: string }) {
  return (
    <bdi className="literal" dir="ltr">
      {exposeInvisible(text).map((piece, index) =>
        piece.invisible ? (
          <mark key={index} title="A character that is invisible or changes the direction of text">
            {piece.text}
          </mark>
        ) : (
          piece.text
        ),
      )}
    </bdi>
  );
}
