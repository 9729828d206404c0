import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Company } from "./company";

/** Stands in for the user's text editor: the program set for plain text, which notes each file that it is given. */
export class Editor {
  readonly #history: string;

  constructor(company: Company) {
    const folder = company.folder("editor", { history: "" });
    this.#history = join(folder, "history");
    writeFileSync(join(folder, "edit"), `#!/bin/sh\nprintf '%s\\n' "$1" >> '${this.#history}'\n`, { mode: 0o755 });
    company.folder("user", {
      ".local/share/applications/editor.desktop": `[Desktop Entry]\nType=Application\nName=Editor\nExec=${folder}/edit %f\n`,
      ".config/mimeapps.list": "[Default Applications]\ntext/plain=editor.desktop\n",
    });
  }

  get opened(): string[] {
    return readFileSync(this.#history, "utf8").split("\n").slice(0, -1);
  }
}
