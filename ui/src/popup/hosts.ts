import type { RequestView } from "../api/generated";

/** Either an agent chose an address, or a tool's program dialled a host and the answer is kept for the tool. */
export type AskedHost = { host: string; private: boolean } & ({ for_tool?: false; url: string } | { for_tool: true });

export const askedHost = (request: RequestView): AskedHost => request.arguments as AskedHost;

export const isForTool = (request: RequestView): boolean =>
  request.kind === "host" && askedHost(request).for_tool === true;
