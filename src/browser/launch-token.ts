import { TOKEN_PARAMETER } from '../connection/cluster/bridge-protocol.ts';

/** Kept, so that a reload and a new tab have the cluster too. It is worthless once its `skep serve` has ended. */
const TOKEN_KEY = 'skep.bridge-token';

/** The token of `skep serve --hiveserver2`, if this site has been opened by its link. It is taken out of the address. */
export function takeLaunchToken(): string | undefined {
  const address = new URL(location.href);
  const token = address.searchParams.get(TOKEN_PARAMETER);
  if (token === null || !['127.0.0.1', 'localhost', '[::1]'].includes(address.hostname))
    return localStorage.getItem(TOKEN_KEY) ?? undefined;
  localStorage.setItem(TOKEN_KEY, token);
  address.searchParams.delete(TOKEN_PARAMETER);
  history.replaceState(history.state, '', address);
  return token;
}

export function forgetLaunchToken(): void {
  localStorage.removeItem(TOKEN_KEY);
}
