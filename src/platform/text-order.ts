/** The same in every locale. */
export const compareText = (first: string, second: string): number => Number(first > second) - Number(first < second);
