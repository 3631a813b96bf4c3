import { checkedSteps, editionOf, type Lab } from './formats/lab.ts';

/** Enough of a lab to list it. */
export interface LabSummary {
  readonly id: string;
  readonly edition: string;
  readonly title: string;
  /** The first paragraph of the introduction, as plain text. */
  readonly blurb: string;
  readonly checkedSteps: number;
}

export function summaryOf(lab: Lab): LabSummary {
  const blurb = lab.introduction.split('\n\n')[0]!.replace(/[`*]/g, '').slice(0, 300);
  return {
    id: lab.id,
    edition: editionOf(lab),
    title: lab.title,
    blurb,
    checkedSteps: checkedSteps(lab).length,
  };
}
