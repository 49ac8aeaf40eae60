// The ARC's selection and map tools. The table declares the tools, and works out what a click means.
import { byId, within } from "dbu/common/dom";
import { state, subscribe, update } from "dbu/common/store";
import { playhead, table } from "dbu/play/context";
import { readFields } from "dbu/play/fields";
import { loader } from "dbu/play/loader";

/** @import { Intent } from "dbu/play/pointer" */

/** Undefined until the forms for the selected piece have arrived. */
export function currentTools() {
  const tools = state.tools?.data;
  return tools?.who === (state.selected ?? "") ? tools : undefined;
}

/** The chosen tool, or the first one if that cannot be used on the selection. */
export function currentTool() {
  const tools = currentTools()?.map ?? [];
  return [tools[state.tool ?? 0], tools[0]].find((it) => it?.click);
}

/** @param {number} tool @param {FieldValues} [preset] */
export const chooseTool = (tool, preset) => update({ tool, preset, order: undefined, pinned: null });

/** @param {string} selected */
function select(selected) {
  const tool = currentTool();
  chooseTool(tool && !tool.once ? (state.tools?.data?.map.indexOf(tool) ?? 0) : 0);
  update({ selected });
}

/** Null while the past is shown, and until the toolbar has drawn a new tool. */
const toolForm = () => document.forms.namedItem("tool");

/** Whether a click on the piece selects it. A flyer's move passes over what is beneath. @param {Form} tool @param {Piece} piece */
function selects(tool, piece) {
  if (tool.selects !== "level") return tool.selects === "any";
  const form = toolForm();
  const climb = (form && readFields(form, tool.fields).climb) ?? 0;
  const level = (playhead.scene.body(state.selected ?? "")?.level ?? 0) + Number(climb);
  return piece.level <= level && level < piece.level + ("height" in piece ? piece.height : 1);
}

/** In a fight, a drag on a Feature pans unless the tool is Place. @type {NonNullable<Intent["carry"]>} */
function carry(who) {
  const [tool, option, { scene }] = [currentTool(), state.tools?.data?.carry[0].click, playhead];
  const place = tool?.key === "place";
  if (!option || (tool && !tool.selects) || (scene.features.has(who) && scene.turn.round && !place)) return undefined;
  return (square) => {
    const form = toolForm();
    const how = tool && form && who === state.selected ? readFields(form, tool.fields) : {};
    return { option, values: { ...how, who, place, square } };
  };
}

/** Clears a tool's form after it is used. A brush keeps its values. @param {Form | undefined} tool */
export const resetTool = (tool) => tool?.keeps || tool?.key !== currentTool()?.key || toolForm()?.reset();

/** @returns {Intent} */
export function toolIntent() {
  const [tool, actor] = [currentTool(), state.selected];
  // A reply can come after the step is drawn, and must not take away a tool that was chosen since.
  const held = state.tool ?? 0;
  const isStillHeld = () => (state.tool ?? 0) === held;
  /** @param {string} name */
  function onCarried(name) {
    if (!isStillHeld() || state.selected !== actor) return;
    resetTool(currentTool());
    select(name);
  }
  if (!currentTools()) return { actor, carry, onCarried, loading: !state.tools?.failure };
  const form = tool && toolForm();
  const values = form && readFields(form, tool.fields);
  return {
    actor,
    carry,
    onCarried,
    drags: tool?.drags,
    paints: tool?.keeps,
    intercept({ bodies }) {
      const name = bodies.find((it) => {
        const piece = playhead.scene.body(it);
        return piece && (!tool || selects(tool, piece));
      });
      return name ? () => select(name) : undefined;
    },
    command(pick) {
      if (!tool || !pick || !form?.checkValidity()) return;
      const under = pick.bodies.find((name) => name !== actor);
      return { option: tool.click, values: { ...values, square: pick.square, from: pick.from ?? undefined, under } };
    },
    onDone() {
      if (!isStillHeld()) return;
      resetTool(tool);
      // Copies are numbered, so none of them has the name that was chosen.
      const added = values?.count && values.who ? actor : String(values?.name ?? values?.who).trim();
      update({ pinned: null, hovered: null, ...(tool?.once && { tool: 0, preset: undefined, selected: added }) });
    },
  };
}

export function watchSelection() {
  const load = async () => {
    const who = state.selected ?? "";
    const tools = await table.get("tools", { who });
    return "error" in tools ? tools : { ...tools, who };
  };
  subscribe(
    loader(load, (tools) => update({ tools })),
    ["line", "selected"],
  );

  // Each new turn selects whoever acts. It waits while a dialog is open, since that is about the selection.
  let followed = "";
  subscribe(
    ({ dialog, selected }) => {
      const { acting } = playhead.scene.turn;
      if (dialog || !playhead.atHead || String(acting) === followed) return;
      followed = String(acting);
      if (!currentTool()?.once && !currentTool()?.keeps) update({ tool: 0, pinned: null });
      update({ selected: acting[0] ?? selected });
    },
    ["frame", "dialog"],
  );

  byId("roster").addEventListener("click", (event) => {
    const name = within(event, "li")?.getAttribute("data-name");
    if (name) select(name);
  });
  // In a dialog, Escape only closes that dialog.
  addEventListener("keydown", (event) => event.key === "Escape" && !within(event, "dialog") && chooseTool(0));
}
