import { create } from 'zustand';

/** `#/files/user/maria_dev` is the view `files` at the path `/user/maria_dev`. */
interface Route {
  readonly view: string;
  /** Empty, or from `/`, or a URI such as `file:///data`. */
  readonly path: string;
}

/** What the shell gives every view. */
export interface ViewProps {
  readonly path: string;
}

function decode(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

function currentRoute(): Route {
  const [, view = '', path = ''] = /^#\/([^/?]*)([^?]*)/.exec(location.hash) ?? [];
  return { view, path: decode(path).replace(/^\/(?=\w+:\/\/)/, '') };
}

interface Navigation {
  readonly route: Route;
  /** Where each view that has been visited was left. */
  readonly lastPaths: ReadonlyMap<string, string>;
}

function arrive(lastPaths: Navigation['lastPaths']): Navigation {
  const route = currentRoute();
  return { route, lastPaths: new Map(lastPaths).set(route.view, route.path) };
}

export const useNavigation = create<Navigation>(() => arrive(new Map()));

addEventListener('hashchange', () => useNavigation.setState(({ lastPaths }) => arrive(lastPaths)));

export function hrefTo(view: string, path = ''): string {
  const encoded = encodeURI(path).replace(/[?#]/g, encodeURIComponent);
  return `#/${view}${path === '' || path.startsWith('/') ? '' : '/'}${encoded}`;
}

/** Without a path, returns to where the view was left. */
export function navigate(view: string, path = useNavigation.getState().lastPaths.get(view)): void {
  location.hash = hrefTo(view, path);
}
