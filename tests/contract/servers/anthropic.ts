import type { IncomingMessage, ServerResponse } from "node:http";
import { json } from "node:stream/consumers";
import { Site } from "../../harness/loopback";
import type { Setting } from "./engineering";

export const KEY = "key-of-the-scripted-model";

interface Asked {
  model: string;
  messages: unknown[];
  tools?: { name: string }[];
}

/** The use of a tool, or a wait for ever. */
type Turn = [name: string, input: object] | "hang";

/** The real Claude Code, with a server in the form of Anthropic's Messages API. Past its `turns`, that says "Done." */
export async function equipClaudeCode({ equip, onTestFinished }: Setting) {
  const [asked, turns]: [Asked[], Turn[]] = [[], []];

  async function answer(request: IncomingMessage, response: ServerResponse) {
    if (!request.url?.startsWith("/v1/messages")) return response.writeHead(404).end();
    // A refusal that came before the whole request was read could reach the client as a reset.
    const body = (await json(request)) as Asked;
    if (request.headers["x-api-key"] !== KEY && request.headers.authorization !== `Bearer ${KEY}`) {
      const refusal = { type: "error", error: { type: "authentication_error", message: "invalid x-api-key" } };
      return response.writeHead(401, { "content-type": "application/json" }).end(JSON.stringify(refusal));
    }
    const [id, turn] = [asked.push(body), turns.shift()];
    if (turn === "hang") return response;
    const message = { id: `msg_${id}`, type: "message", role: "assistant", model: body.model, content: [] };
    const [content_block, delta] = turn
      ? [
          { type: "tool_use", id: `toolu_${id}`, name: turn[0], input: {} },
          { type: "input_json_delta", partial_json: JSON.stringify(turn[1]) },
        ]
      : [
          { type: "text", text: "" },
          { type: "text_delta", text: "Done." },
        ];
    const events = [
      { type: "message_start", message: { ...message, usage: { input_tokens: 1000, output_tokens: 1 } } },
      { type: "content_block_start", index: 0, content_block },
      { type: "content_block_delta", index: 0, delta },
      { type: "content_block_stop", index: 0 },
      { type: "message_delta", delta: { stop_reason: turn ? "tool_use" : "end_turn" }, usage: { output_tokens: 50 } },
      { type: "message_stop" },
    ];
    const stream = events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
    return response.writeHead(200, { "content-type": "text/event-stream" }).end(stream.join(""));
  }

  const site = new Site((request, response) => void answer(request, response));
  await site.start();
  onTestFinished(() => site.stop());
  const tool = await equip("claude_code_bridge", undefined, { BASE_URL: site.url, ANTHROPIC_API_KEY: KEY });
  return { tool, asked, turns };
}
