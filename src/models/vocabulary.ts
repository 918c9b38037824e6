import { memoized } from "../platform/memoize.js";
import type { Candidate, Context } from "./context.js";
import { signaturePieces } from "./signature.js";

/** The id of the first entry of every list, which stands for all that is not listed. */
export const UNKNOWN_ID = 0;
export const UNKNOWN_WORD = "<out of vocabulary>";

/** The paper keeps the tokens nearest to the call. */
export const MAX_PATH_LENGTH = 10;

/** A word's id is its index. */
export interface WordLists {
  /** What paths are made of, and the methods that they lead to. */
  readonly tokens: readonly string[];
  /** The features of contexts. */
  readonly features: readonly string[];
  /** The features of candidates, and the pieces of their signatures. */
  readonly pieces: readonly string[];
}

export interface EncodedCandidate {
  readonly token: number;
  readonly pieces: readonly number[];
}

export interface EncodedContext {
  /** None of them is empty. */
  readonly paths: readonly (readonly number[])[];
  readonly features: readonly number[];
  readonly candidates: readonly EncodedCandidate[];
}

export interface EncodedExample extends EncodedContext {
  /** The index of the candidate that the author called. */
  readonly label: number;
}

export class Vocabulary {
  private readonly tokenIds: ReadonlyMap<string, number>;
  private readonly featureIds: ReadonlyMap<string, number>;
  private readonly pieceIds: ReadonlyMap<string, number>;
  private readonly encodedSignatures = new Map<string, readonly number[]>();

  constructor(words: WordLists) {
    this.tokenIds = indexed(words.tokens);
    this.featureIds = indexed(words.features);
    this.pieceIds = indexed(words.pieces);
  }

  /**
   * Unknown path tokens are skipped over, and unknown features dropped. The examples of a data set share their
   * candidates, and with `shared` so do their encodings.
   */
  encode(context: Context, shared?: Map<Candidate, EncodedCandidate>): EncodedContext {
    const paths = context.paths.map((path) => knownIds(path, this.tokenIds).slice(-MAX_PATH_LENGTH));
    return {
      paths: paths.filter((path) => path.length > 0),
      features: knownIds(new Set(context.features), this.featureIds),
      candidates: context.candidates.map((candidate) =>
        shared ? memoized(shared, candidate, () => this.encodeCandidate(candidate)) : this.encodeCandidate(candidate),
      ),
    };
  }

  private encodeCandidate({ token, features }: Candidate): EncodedCandidate {
    const ofSignature = memoized(this.encodedSignatures, token, () => knownIds(signaturePieces(token), this.pieceIds));
    const pieces = [...ofSignature, ...knownIds(new Set(features), this.pieceIds)];
    return { token: this.tokenIds.get(token) ?? UNKNOWN_ID, pieces };
  }
}

/** The token of the method that the author called. */
export const targetToken = (example: EncodedExample): number => example.candidates[example.label]?.token ?? UNKNOWN_ID;

function indexed(words: readonly string[]): Map<string, number> {
  const ids = new Map<string, number>();
  for (let id = 0; id < words.length; id++) ids.set(words[id] as string, id);
  return ids;
}

function knownIds(words: Iterable<string>, ids: ReadonlyMap<string, number>): number[] {
  return [...words].map((word) => ids.get(word)).filter((id) => id !== undefined);
}
