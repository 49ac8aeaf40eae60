// The ARC's page: mounts the panels, and loads what they show after each update.
import * as amend from "dbu/arc/amend";
import { mountBanner } from "dbu/arc/banner";
import { mountCommandBox } from "dbu/arc/command_box";
import { mountDiscord } from "dbu/arc/discord";
import { mountFight } from "dbu/arc/fight";
import { mountAdjust } from "dbu/arc/forms";
import { mountPanel } from "dbu/arc/panel";
import { mountRefusal } from "dbu/arc/refusal";
import { mountReplayFold } from "dbu/arc/replay";
import { mountRequests } from "dbu/arc/requests";
import * as ruling from "dbu/arc/ruling";
import { mountSeats } from "dbu/arc/seats";
import { mountToolbar } from "dbu/arc/toolbar";
import { toolIntent, watchSelection } from "dbu/arc/tools";
import { mountVerify } from "dbu/arc/verify";
import * as whatIf from "dbu/arc/what_if";
import { byId } from "dbu/common/dom";
import { update } from "dbu/common/store";
import { mountEditor } from "dbu/editor/editor";
import { currentOrder, watchOrders } from "dbu/play/choices";
import { playhead, setContext } from "dbu/play/context";
import { orderIntent } from "dbu/play/order";
import { mountPointer } from "dbu/play/pointer";
import { mountReplies } from "dbu/play/send";

/** @param {Parameters<typeof setContext>[0]} context */
export function start(context) {
  setContext(context);
  mountToolbar();
  mountBanner();
  mountRequests();
  mountRefusal();
  mountCommandBox();
  mountReplies(byId("caption"));
  mountPanel();
  mountReplayFold();
  mountAdjust();
  mountFight();
  mountSeats();
  mountDiscord();
  mountVerify();
  mountEditor({ table: context.table, arc: true, say: (text) => update({ reply: { text } }) });
  watchSelection();
  watchOrders();
  amend.watchAmendment();
  update({ arcTools: { ...amend, ...ruling, ...whatIf } }); // The "why" dialog shows these.
  mountPointer(() => {
    const order = currentOrder();
    return !playhead.atHead ? {} : order ? orderIntent(order) : toolIntent();
  });
}
