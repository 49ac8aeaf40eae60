// The JSON of a seat's sheet and of its requests to the ARC.

/** A seat's own characters. */
interface Sheets {
  seat: string;
  seen: number;
  /** As in `dbu state --json`. */
  characters: Record<string, Record<string, unknown>>;
  acting: string[];
  question: { who: string; kind: string; options: string[]; prompt: string; about: string } | null;
  pages: Record<string, SheetPart[]>;
  /** What each has to spend. */
  purses: Record<string, SheetRow[]>;
  /** The fields of these characters that the players' feed leaves out. */
  unveiled: Changes;
  held: boolean;
  /** In a campaign's fight: the seat's characters, if all are absent, and whether it is over. */
  absent?: string[];
  over?: boolean;
  takeback: "" | "now" | "ask";
  /** What it would take back, like "step 7 (Okra attacks)". */
  takeback_of: string;
  request: OwnRequest | null;
  /** A reaction or choice of the seat's that another's late reaction undid. */
  displaced: { entry: number; text: string } | null;
}

interface OwnRequest {
  entry: number;
  kind: "takeback" | "reaction" | "edit";
  status: "waiting" | "allowed" | "denied" | "lapsed";
  /** The ARC's, if they gave one. */
  reason: string;
}

/** A seat's request as the ARC sees it, with the steps and the rolls that it would undo. */
interface WaitingRequest {
  entry: number;
  seat: string;
  kind: OwnRequest["kind"];
  text: string;
  why: string;
  steps: string[];
  dice: string[];
  edit: EditView | null;
}

/** A title, and the text before and after. One of them is empty for what is added or removed. */
interface Difference {
  title: string;
  was: string;
  now: string;
}

/** What a player's edit would change, as the character stands now. */
interface EditView {
  fields: Difference[];
  sentences: Difference[];
  totals: Difference[];
  /** A JPEG in base 64, or "" if the portrait would be removed. */
  portrait: string | null;
  problem: string;
}

interface SheetPart {
  title: string;
  rows: SheetRow[];
}

interface SheetRow {
  name: string;
  value: string;
  detail: string;
  /** Life or Ki. */
  pool: boolean;
}
