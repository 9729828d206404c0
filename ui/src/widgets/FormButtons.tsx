interface Props {
  yes: string;
  /** Also for a form that is not yet fit to send. */
  busy: boolean;
  onCancel: () => void;
}

/** The last row of a form. */
export function FormButtons({ yes, busy, onCancel }: Props) {
  return (
    <div className="row end">
      <button type="button" onClick={onCancel}>
        Cancel
      </button>
      <button className="primary" aria-disabled={busy}>
        {yes}
      </button>
    </div>
  );
}
