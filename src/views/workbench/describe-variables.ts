import type { Variables } from '../../connection/queries.ts';

/** Such as `year=2023, city=Oslo`. */
export function describeVariables(variables: Variables = []): string {
  return variables.map(([name, value]) => `${name}=${value}`).join(', ');
}
