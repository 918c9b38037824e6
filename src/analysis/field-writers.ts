import type { BodyRole } from "../ir/instructions.js";
import { isImmutable } from "../platform/conversions.js";
import type { Limits } from "./budget.js";
import type { FieldUser, FieldUsers } from "./field-users.js";
import type { Frame } from "./frames.js";

const SET_UP_ORDER: readonly BodyRole[] = ["field", "block", "constructor"];

/**
 * The bodies whose final state a field may have when `reader` starts, given no caller to ask.
 * Set-up code runs in a known order, so only its last stage counts. Methods may run in any order.
 */
export function* writersBefore(
  reader: Frame,
  users: FieldUsers,
  changes: Limits["fieldChanges"],
): Generator<FieldUser> {
  const { field } = users;
  const stageOf = ({ owner, role, self }: Frame["body"]): number => {
    const stage = SET_UP_ORDER.indexOf(role);
    return stage >= 0 && owner === field.owner && !self === field.isStatic ? stage : SET_UP_ORDER.length;
  };
  const mayWrite = ({ body, stores }: FieldUser): boolean =>
    (body !== reader.body || changes === "all") && (stores || !isImmutable(field.type));
  const candidates = users.setters.filter(mayWrite);
  const readerStage = stageOf(reader.body);

  const setUp = candidates.filter(({ body, stores }) =>
    body.role === "field" ? stores : stageOf(body) < Math.min(readerStage, SET_UP_ORDER.length),
  );
  const lastStage = Math.max(...setUp.map(({ body }) => stageOf(body)));
  yield* setUp.filter(({ body }) => stageOf(body) === lastStage);
  if (readerStage < SET_UP_ORDER.length) return;

  const isMethod = ({ body }: FieldUser): boolean => stageOf(body) === SET_UP_ORDER.length && body.role !== "field";
  yield* candidates.filter((user) => isMethod(user) && user.stores);
  if (isImmutable(field.type) || (reader.reach === "field" && changes !== "all")) return;
  for (const user of users.all()) if (mayWrite(user) && isMethod(user) && !user.stores) yield user;
}
