interface Settings {
  /** `root` is the link's own address, relative to this page. `playing` is as it was when the page was made. */
  campaign?: { root: string; fight: string; playing: string };
  /** For a player, in a fight of the campaign that is not in play. */
  replay?: true;
  /** For the ARC of a lone fight, if this server has a first page. */
  first_page?: string;
}

/** The feed's news that the campaign's fight in play has changed: its id, or "". */
interface Playing {
  playing: string;
}

/** For the ARC: the numbers that this fight began from and that have since been corrected, in words, or "". */
interface Outdated {
  outdated: string;
}

/** For the ARC: what a player tried, and why they were told to ask. Null once the log has moved on. */
interface RefusalNotice {
  refused: { id: string; text: string } | null;
}

interface State {
  refused?: RefusalNotice["refused"];
  dismissedRefusal?: string;
  outdated?: string;
  fightInPlay?: string;
}
