interface State {
  /** The entry of the request whose answer the player has dismissed. */
  dismissedRequest?: number;
  dismissedLoss?: number;
  /** What the player is being asked to confirm taking back. */
  takingBack?: string;
  tab?: string;
  sheets?: Sheets;
  reactions?: Loaded<{ options: Option[] }>;
}
