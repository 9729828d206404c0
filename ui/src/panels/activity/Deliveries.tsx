import { reveal } from "../../api/client";
import { useQuery } from "../../api/useQuery";
import { moment } from "../../text/time";
import { Literal } from "../../widgets/Literal";
import { Loaded } from "../../widgets/Loaded";
import { useDesk } from "../desk";

export function Deliveries() {
  const { attempt } = useDesk();
  const query = useQuery("deliveries", {});
  return (
    <Loaded query={query}>
      {(deliveries) =>
        deliveries.length === 0 ? (
          <p className="empty">Your tray is empty. Ask an agent that holds the file manager to send you a file.</p>
        ) : (
          <ul className="list">
            {deliveries.map(({ name, path, note, employee_name, at }) => (
              <li key={path} className="row">
                <span className="grow">
                  <strong>
                    <Literal text={name} />
                  </strong>
                  <span className="line">{note}</span>
                  <span className="line small muted">
                    From {employee_name} · {moment(at)}
                  </span>
                </span>
                <button aria-label={`Show ${name}`} onClick={() => attempt(reveal(path))}>
                  Show
                </button>
              </li>
            ))}
          </ul>
        )
      }
    </Loaded>
  );
}
