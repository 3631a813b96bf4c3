/** By the copy command, since a page served over plain http has no `navigator.clipboard`. */
export function copyText(text: string): void {
  const listening = new AbortController();
  const supply = (event: ClipboardEvent): void => {
    event.clipboardData?.setData('text/plain', text);
    event.preventDefault();
    // The editor may still hold the page's selection, and would answer too.
    event.stopPropagation();
  };
  document.addEventListener('copy', supply, { capture: true, signal: listening.signal });
  const isCopied = document.execCommand('copy');
  listening.abort();
  if (!isCopied) throw new Error('The browser did not allow it.');
}
