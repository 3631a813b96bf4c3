/** By the copy command, since a page served over plain http has no `navigator.clipboard`. */
export function copyText(text: string): void {
  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };
  const supply = (event: ClipboardEvent): void => {
    event.clipboardData?.setData('text/plain', text);
    event.preventDefault();
    // The editor may still hold the page's selection, and would answer too.
    event.stopPropagation();
  };
  // Without this, Safari copies only while something is selected.
  document.addEventListener('beforecopy', (event) => event.preventDefault(), options);
  document.addEventListener('copy', supply, options);
  const isCopied = document.execCommand('copy');
  listening.abort();
  if (!isCopied) throw new Error('The browser did not allow it.');
}

/** For text that is still being made. Call it during the click or key press: Safari refuses a later write. */
export async function copyPendingText(text: Promise<string>): Promise<void> {
  try {
    const blob = text.then((made) => new Blob([made], { type: 'text/plain' }));
    await Promise.all([blob, write(blob)]);
  } catch {
    // Throws why the text could not be made, if that is what failed.
    copyText(await text);
  }
}

async function write(blob: Promise<Blob>): Promise<void> {
  await navigator.clipboard.write([new ClipboardItem({ 'text/plain': blob })]);
}
