// Why an input is refused, with the buttons that lead to a remedy.

import { isShown } from "./content";
import { make, makeButton } from "./dom";
import type { Draft } from "./draft";
import { troubleOf } from "./errors";
import { chooseFormat, labelOf } from "./formats";
import { troubleView } from "./report";
import type { BoxId } from "./stored-texts";

/** Says why a job has failed on the texts of `draft`, whose input is in `box`. */
export function failureView<Box extends BoxId>(
  error: unknown,
  draft: Draft<Box>,
  box: Box,
): HTMLElement {
  const trouble = troubleOf(error);
  if (trouble.kind !== "refused") return troubleView(error, () => draft.options.onChange(false));
  const { message, help, likelyFormat, place, excerpt } = trouble.refusal;
  const chooseWithTexts = (id: string): void => {
    const { format } = draft;
    chooseFormat(id);
    draft.copyFrom(format);
  };
  return make(
    "div",
    "problem",
    make(
      "p",
      "",
      make("strong", "", place ? `✗ Line ${place[0]}, column ${place[1]}: ` : "✗ "),
      message,
    ),
    excerpt && make("pre", "", excerpt[0], make("mark", "", excerpt[1] || " "), excerpt[2]),
    help && make("p", "", `Help: ${help}.`),
    likelyFormat && make("p", "", `This looks like the format ${labelOf(likelyFormat)}.`),
    make(
      "div",
      "actions",
      likelyFormat &&
        makeButton(`Choose ${labelOf(likelyFormat)} with this ${draft.options.noun}`, () =>
          chooseWithTexts(likelyFormat),
        ),
      place &&
        isShown(draft.texts[box]) &&
        makeButton("Go to the place", () => draft.boxes.get(box)?.goTo(...place)),
    ),
  );
}
