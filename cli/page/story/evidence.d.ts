// What a browser keeps as a witness.

/** A change to the record. An edit lies somewhere in the range, and an older copy lacks all of it. */
interface Breach {
  kind: "edited" | "older" | "replaced";
  /** The latest receipt that still holds. None does if the fight was replaced. */
  sound?: string;
  /** The receipts that no longer hold. */
  broken: string[];
}

interface Alarm extends Omit<Breach, "broken"> {
  /** The first and the last of the broken receipts. */
  proof: string[];
  time: number;
  acknowledged: boolean;
}

interface Witnessed {
  /** The receipt for entry 1. */
  fight: string;
  receipts: string[];
  alarms: Alarm[];
}

/** Both lists end with the most recently used. */
interface Evidence {
  fights: Witnessed[];
  links: [link: string, fight: string][];
}

interface State {
  receipt?: string;
  witnessed?: Witnessed;
  /** Whether the kept receipts were checked since the feed last started anew. */
  checked?: boolean;
  receiptOpen?: boolean;
  receiptCopied?: string;
}
