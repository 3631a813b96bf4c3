/** Opens the browser's file picker. `onChoose` is not called if the user cancels. */
export function chooseFile(extensions: readonly string[], onChoose: (file: File) => unknown): void {
  const input = Object.assign(document.createElement('input'), { type: 'file', accept: extensions.join() });
  input.addEventListener('change', () => input.files?.[0] && onChoose(input.files[0]));
  input.click();
}
