// In live play the replay's controls are folded away. They open on request, and whenever the past is shown.
import { button, byId, html } from "dbu/common/dom";
import { mount, update } from "dbu/common/store";
import { playhead } from "dbu/play/context";

export function mountReplayFold() {
  const host = html("span");
  byId("older").before(host);
  mount(host, ({ frame, replayOpen }) => {
    const open = Boolean(replayOpen || (frame && !playhead.atHead));
    byId("timeline").hidden = byId("transport").hidden = !open;
    const toggle = () => {
      if (!playhead.atHead) playhead.open(playhead.film.head);
      update({ replayOpen: !open });
    };
    return button("Replay", toggle, { "aria-expanded": `${open}`, "aria-controls": "timeline transport" });
  });
  // Once used, the controls stay open, or the scrubber would vanish under the pointer on reaching the present.
  for (const id of ["timeline", "transport"]) {
    for (const type of ["pointerdown", "focusin"]) byId(id).addEventListener(type, () => update({ replayOpen: true }));
  }
}
