import type { ReactNode } from "react";
import type { Query } from "../api/useQuery";
import { FailureNote } from "./FailureNote";

/** Replies come in milliseconds, so there is no spinner: it would only flicker. */
export function Loaded<Data>({ query, children }: { query: Query<Data>; children: (data: Data) => ReactNode }) {
  return (
    <>
      <FailureNote failure={query.failure} />
      {query.data !== undefined && children(query.data)}
    </>
  );
}
