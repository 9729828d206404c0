import { describe, expect } from "vitest";
import { test, vendors, type Service } from "./harness";

interface Attempt {
  path: string;
  method?: string;
  headers?: Record<string, string>;
  body?: unknown;
}

function send(service: Service, { path, method, headers, body }: Attempt): Promise<Response> {
  return fetch(service.url + path, {
    method: method ?? (body === undefined ? "GET" : "POST"),
    headers: { authorization: "Bearer token", "content-type": "application/json", ...headers },
    body: typeof body === "string" ? body : JSON.stringify(body),
  });
}

/** `right` passes, and the same request with the changes in `wrong` is refused for `fault`. */
async function expectFault(service: Service, right: Attempt, wrong: Partial<Attempt>, fault: string) {
  const { ok } = await send(service, right);
  service.verify();
  expect(ok).toBe(true);
  expect((await send(service, { ...right, ...wrong })).status).toBe(400);
  expect(() => service.verify()).toThrow(fault);
}

describe("OpenAPI 3.0", () => {
  const github = vendors.github();
  const path = "/repos/acme/site/issues";
  const list = { path: `${path}?state=open&per_page=5` };
  const create = { path, body: { title: "Leak", milestone: null, labels: [{ name: "bug" }] } };

  test.for<[string, Attempt, Partial<Attempt>]>([
    ["no operation has this method and path", list, { path: "/repos/acme/site/isues" }],
    ["no operation has this method and path", list, { method: "PUT" }],
    ["path parameter issue_number must be integer", { path: `${path}/comments` }, { path: `${path}/seven` }],
    ["query parameter state must be equal to one of", list, { path: `${path}?state=shut` }],
    ["query parameter state is repeated", list, { path: `${path}?state=open&state=all` }],
    ["query parameter perPage is not known", list, { path: `${path}?perPage=5` }],
    ["query parameter q is missing", { path: "/search/issues?q=leak" }, { path: "/search/issues" }],
    ["its credentials meet none of", list, { headers: { authorization: "Basic dG9rZW4=" } }],
    ["the body is missing", create, { method: "POST", body: undefined }],
    ["it takes no body", { path: `${path}/7/lock`, method: "DELETE" }, { body: {} }],
    ['it takes no body of type "text/plain"', create, { headers: { "content-type": "text/plain" } }],
    ["SyntaxError", create, { body: "{" }],
    ["body must have required property 'title'", create, { body: {} }],
    ["body/assignees must be array", create, { body: { title: "Leak", assignees: "ada" } }],
    ["body/labels/0/nam is not a known field", create, { body: { title: "Leak", labels: [{ nam: "bug" }] } }],
  ])("refuses: %s", async ([fault, right, wrong], { serve }) => {
    await expectFault(await serve(github), right, wrong, fault);
  });

  test("knows the fields of an answer, through lists and references", () => {
    const has = (field: string) => github.describes(github.route("issues/list-for-repo"), field);
    expect(["user.login", "labels.name", "user.logon", "login"].map(has)).toEqual([true, true, false, false]);
  });

  test("answers with the vendor's example, or with a reply that fits the schema", async ({ serve }) => {
    const service = await serve(github);
    const get = () => send(service, { path: `${path}/7` });
    expect(await (await get()).json()).toMatchObject({ title: "Found a bug" });

    const example = service.example("issues/get") as object;
    service.answer("issues/get", { body: { ...example, title: "Leak" } });
    expect(await (await get()).json()).toMatchObject({ title: "Leak" });

    service.answer("issues/get", { body: { ...example, number: "7" } });
    await get();
    expect(() => service.verify()).toThrow("reply/number must be integer");

    service.answer("issues/get", { status: 202 });
    await get();
    expect(() => service.verify()).toThrow("the status 202 is not described");
  });
});

describe("OpenAPI 3.1", () => {
  const discord = vendors.shared("discord.json");
  const post = { path: "/channels/1/messages", body: { content: "Hello", embeds: [{ title: null }] } };
  const form = { ...post, headers: { "content-type": "application/x-www-form-urlencoded" }, body: "tts=true" };

  test.for<[string, Attempt, Partial<Attempt>]>([
    ["path parameter channel_id must match pattern", post, { path: "/channels/general/messages" }],
    ["no operation has this method and path", post, { path: "/../v11/channels/1/messages" }],
    ["body/content must NOT have more than", post, { body: { content: "x".repeat(4001) } }],
    ["body/embeds/0/titel is not a known field", post, { body: { embeds: [{ titel: "Hello" }] } }],
    ["body/tts must be boolean", form, { body: "tts=loud" }],
    ["its credentials meet none of", post, { headers: { authorization: "" } }],
  ])("refuses: %s", async ([fault, right, wrong], { serve }) => {
    await expectFault(await serve(discord), right, wrong, fault);
  });
});

describe("Google discovery", () => {
  const gmail = vendors.google("gmail.v1");
  const path = "/gmail/v1/users/me/messages";
  const list = { path: `${path}?labelIds=INBOX&labelIds=UNREAD&prettyPrint=false` };
  const post = { path: `${path}/send`, body: { raw: "a-_b" } };
  const related = (metadata: string, type: string) =>
    `--b\r\nContent-Type: application/json\r\n\r\n${metadata}\r\n--b\r\nContent-Type: ${type}\r\n\r\nHello\r\n--b--`;
  const upload = {
    path: `/upload${path}/send?uploadType=multipart`,
    headers: { "content-type": "multipart/related; boundary=b" },
    body: related('{"threadId": "1"}', "message/rfc822"),
  };

  async function signedIn(service: Service, scope: string, attempt: Attempt): Promise<Attempt> {
    const body = new URLSearchParams({ scope: `https://www.googleapis.com/auth/gmail.${scope}` });
    const granted = await fetch(service.tokenUrl, { method: "POST", body });
    const { access_token } = (await granted.json()) as { access_token: string };
    return { ...attempt, headers: { ...attempt.headers, authorization: `Bearer ${access_token}` } };
  }

  test.for<[string, Attempt, Partial<Attempt>]>([
    ["query parameter maxResults must be >= 0", list, { path: `${path}?maxResults=-1` }],
    ["query parameter query is not known", list, { path: `${path}?query=leak` }],
    ["body/raw must match pattern", post, { body: { raw: "a+/b" } }],
    ["query parameter uploadType is missing", upload, { path: `/upload${path}/send` }],
    ["body/0/body/thread_id is not a known field", upload, { body: related('{"thread_id": "1"}', "message/rfc822") }],
    ["body/1/type must match pattern", upload, { body: related("{}", "text/plain") }],
    ["it has no closing boundary", upload, { body: upload.body.slice(0, -2) }],
  ])("refuses: %s", async ([fault, right, wrong], { serve }) => {
    const service = await serve(gmail);
    await expectFault(service, await signedIn(service, "modify", right), wrong, fault);
  });

  test("holds a token to its scopes", async ({ serve }) => {
    const service = await serve(gmail);
    const [sender, reader] = [await signedIn(service, "send", post), await signedIn(service, "readonly", post)];
    await expectFault(service, sender, reader, "its credentials meet none of");
  });
});
