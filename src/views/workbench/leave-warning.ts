/** Has the browser ask before the tab is closed or reloaded, whenever `hasUnsavedWork` says so. */
export function warnBeforeLeaving(hasUnsavedWork: () => boolean): void {
  addEventListener('beforeunload', (event) => {
    if (hasUnsavedWork()) event.preventDefault();
  });
}
