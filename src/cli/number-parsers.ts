import { InvalidArgumentError } from "commander";
import type { NumericSetting } from "../training/settings.js";

type NumberParser = (text: string) => number;

/** Parses an option's value. `expected` follows the word "Expected" in the error. */
export function numberParser(expected: string, accepts: (value: number) => boolean): NumberParser {
  return (text) => {
    if (text.trim() === "" || !accepts(Number(text))) throw new InvalidArgumentError(`Expected ${expected}.`);
    return Number(text);
  };
}

export function wholeNumberParser(least: number, most?: number): NumberParser {
  return numberParser(
    most === undefined ? `a whole number, ${least} or more` : `a whole number from ${least} to ${most}`,
    (value) => Number.isSafeInteger(value) && value >= least && value <= (most ?? value),
  );
}

export const parseCount = wholeNumberParser(1);

export const SETTING_PARSERS: Readonly<Record<NumericSetting["kind"], NumberParser>> = {
  count: parseCount,
  whole: wholeNumberParser(0),
  share: numberParser("a number from 0 to below 1", (value) => value >= 0 && value < 1),
  amount: numberParser("a number, 0 or more", (value) => Number.isFinite(value) && value >= 0),
};
