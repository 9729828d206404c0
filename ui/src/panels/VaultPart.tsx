import { useState } from "react";
import { command } from "../api/client";
import type { KeySource, VaultState, VaultView } from "../api/generated";
import { useAction } from "../api/useAction";
import { useQuery } from "../api/useQuery";
import { PassphraseForm } from "../setup/PassphraseForm";
import { Badge, type Tone } from "../widgets/Badge";
import { FailureNote } from "../widgets/FailureNote";
import { Loaded } from "../widgets/Loaded";
import { Part } from "../widgets/Part";
import { useDesk } from "./desk";

const STATES: Record<VaultState, [Tone, string]> = {
  empty: ["plain", "Empty"],
  opening: ["wait", "Opening"],
  open: ["good", "Open"],
  locked: ["wait", "Locked"],
};

const KEYS: Record<KeySource | "none", string> = {
  none: "It seals keys and sign-ins, and has none yet.",
  keychain: "Its key is in the system's keychain.",
  passphrase: "Its key comes from your passphrase.",
};

export function VaultPart() {
  const query = useQuery("vault_status", {});
  return (
    <Part title="Vault">
      <Loaded query={query}>{(vault) => <Vault vault={vault} />}</Loaded>
    </Part>
  );
}

function Vault({ vault }: { vault: VaultView }) {
  const { confirm, post } = useDesk();
  const { run, busy, failure } = useAction();
  const [typing, setTyping] = useState(false);
  const [tone, state] = STATES[vault.state];

  async function rekey(passphrase?: string) {
    await command("vault_rekey", { passphrase });
    post({ done: "The vault has its new key." });
  }

  async function keyInKeychain() {
    const sure = await confirm({
      title: "Make a new key in the keychain?",
      text: "Keys and sign-ins are sealed again with it, and open whenever the keychain does. Any that are locked now stay as they are.",
      yes: "Make the key",
    });
    if (sure) await rekey();
  }

  return (
    <>
      <div className="row">
        <p className="grow">{KEYS[vault.key ?? "none"]}</p>
        <Badge tone={tone}>{state}</Badge>
      </div>
      {typing ? (
        <PassphraseForm isNew onSubmit={rekey} onClose={() => setTyping(false)} />
      ) : (
        <div className="row">
          <button onClick={() => setTyping(true)}>
            {vault.key === "passphrase" ? "Change the passphrase…" : "Use a passphrase…"}
          </button>
          {vault.key && (
            <button aria-disabled={busy} onClick={() => run(keyInKeychain)}>
              {vault.key === "keychain" ? "Make a new key…" : "Use the keychain…"}
            </button>
          )}
        </div>
      )}
      <FailureNote failure={failure} />
    </>
  );
}
