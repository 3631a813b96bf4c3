import type { KeyboardEvent } from 'react';
import type { NotebookController } from './notebook-controller.ts';

type CellAction = (controller: NotebookController, cellId: string, position: number) => unknown;

/** The keys of a cell that has the focus as a whole. They are Jupyter's, where it has one. */
const KEYS = new Map<string, CellAction>([
  ['ARROWUP', (controller, _, position) => controller.selectAt(position - 1)],
  ['ARROWDOWN', (controller, _, position) => controller.selectAt(position + 1)],
  ['HOME', (controller) => controller.selectAt(0)],
  ['END', (controller) => controller.selectAt(controller.notebook!.cells.length - 1)],
  ['Alt+ARROWUP', (controller, cellId) => controller.move(cellId, -1)],
  ['Alt+ARROWDOWN', (controller, cellId) => controller.move(cellId, 1)],
  ['ENTER', (controller, cellId) => controller.edit(cellId)],
  ['A', (controller, _, position) => controller.add('query', position)],
  ['B', (controller, _, position) => controller.add('query', position + 1)],
  ['T', (controller, _, position) => controller.add('text', position + 1)],
  ['M', (controller, cellId) => controller.switchKind(cellId)],
  ['R', (controller, _, position) => controller.runFrom(position)],
  ['DELETE', (controller, cellId) => controller.delete(cellId)],
  ['BACKSPACE', (controller, cellId) => controller.delete(cellId)],
  ['Z', (controller) => controller.restore()],
  ['Mod+Z', (controller) => controller.restore()],
]);

export function cellAround(target: EventTarget): HTMLElement | null {
  return target instanceof Element ? target.closest('[data-cell]') : null;
}

export function performCellKey(controller: NotebookController, event: KeyboardEvent): void {
  const { key, target, altKey, ctrlKey, metaKey, repeat } = event;
  const element = cellAround(target);
  if (!element || event.defaultPrevented || event.nativeEvent.isComposing) return;
  const cellId = element.dataset.cell!;
  if (key === 'Escape') {
    controller.finishText();
    return controller.select(cellId);
  }
  const action = KEYS.get(`${ctrlKey || metaKey ? 'Mod+' : ''}${altKey ? 'Alt+' : ''}${key.toUpperCase()}`);
  if (target !== element || !action) return;
  event.preventDefault();
  if (!repeat || key.startsWith('Arrow')) action(controller, cellId, controller.positionOf(cellId));
}
