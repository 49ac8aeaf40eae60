/** What is kept of an unsaved character, in the state and in storage. */
interface Unsaved {
  /** The character as it was opened, and as it is now. */
  was: import("./wire").Row;
  now: import("./wire").Row;
  /** A newly chosen picture as a data URL, or "" to remove the old one. */
  portrait?: string;
  copies: number;
  minions: number;
  /** The Minions' Power Level as typed, unless it is their Master's. */
  minionLevel?: import("./wire").Value;
  /** It has been sent to the ARC, and is kept in case they decline it. */
  asked?: boolean;
}

interface Editing extends Unsaved {
  /** Its key in storage. */
  key: string;
  /** The character being edited, or "" for a new one. */
  who: string;
  title: string;
  /** Only traits are shown, and they are saved as house rules. They are worked out on a blank sheet. */
  house?: boolean;
  schema: import("./wire").Schema;
  /** What "Start over" goes back to. */
  fresh: Unsaved;
  oldPortrait: string;
  restored?: boolean;
  /** The table's latest working of it. */
  draft?: import("./wire").Draft;
  /** The entries that were renamed, each with the key that it is drawn under. */
  renamed?: { path: import("./wire").Path; key: string }[];
  /** Why `draft` is out of date. */
  unreachable?: string;
  /** Save has been pressed, so what is missing is now a problem. */
  tried?: boolean;
  saving?: boolean;
  refusal?: string;
  /** On a phone, the totals cover the fields. */
  totalsOpen?: boolean;
}

interface State {
  editing?: Editing;
  /** Set while the editor loads, or could not. */
  editorLoading?: { title: string; failure?: string; retry: () => void };
}
