import { useState } from "react";
import { command } from "../api/client";
import type { VaultView } from "../api/generated";
import { useAction } from "../api/useAction";
import { useQuery } from "../api/useQuery";
import { FailureNote } from "../widgets/FailureNote";
import { PassphraseForm } from "./PassphraseForm";

/** Nothing, unless the vault is locked. It goes by the problem, which lasts while the keychain is tried again. */
export function VaultBanner() {
  const { data: vault, failure } = useQuery("vault_status", {});
  return vault?.problem ? <Locked vault={vault} /> : <FailureNote failure={failure} />;
}

function Locked({ vault }: { vault: VaultView }) {
  const { run, busy, failure } = useAction();
  const [typing, setTyping] = useState(false);
  return (
    <section className="vault note wait" aria-label="The vault is locked">
      <div role="alert">
        <strong>{vault.key ? "Keys and sign-ins are locked away." : "Keys and sign-ins cannot be saved yet."}</strong>
        {!(typing && vault.has_passphrase) && <p className="small">{vault.problem}</p>}
        {typing && vault.key === "keychain" && !vault.has_passphrase && (
          <p className="small">A passphrase seals new keys. The earlier ones open again when the keychain is back.</p>
        )}
        {failure && !typing && (
          <p className="small">{failure.message === vault.problem ? "Trying again did not help." : failure.message}</p>
        )}
      </div>
      {typing ? (
        <PassphraseForm
          isNew={!vault.has_passphrase}
          onSubmit={(passphrase) => command("vault_unlock", { passphrase })}
          onClose={() => setTyping(false)}
        />
      ) : (
        <div className="row">
          <button aria-disabled={busy} onClick={() => run(() => command("vault_unlock", {}))}>
            {busy ? "Trying…" : "Try again"}
          </button>
          <button onClick={() => setTyping(true)}>
            {vault.has_passphrase ? "Enter the passphrase…" : "Use a passphrase…"}
          </button>
        </div>
      )}
    </section>
  );
}
