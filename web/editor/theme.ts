import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { EditorView } from '@codemirror/view';
import { tags } from '@lezer/highlight';

const colors = HighlightStyle.define([
  { tag: tags.propertyName, color: 'var(--sky)' },
  { tag: [tags.number, tags.bool, tags.null], color: 'var(--lime)' },
  { tag: tags.string, color: 'var(--gold)' },
  { tag: tags.comment, color: '#858cb8' },
  { tag: [tags.punctuation, tags.labelName], color: 'var(--muted)' },
]);

const frame = EditorView.theme(
  {
    '&': { height: '100%', color: 'var(--text)', fontSize: 'var(--code-size)' },
    '&.cm-focused': { outline: 'none' },
    '.cm-scroller': { fontFamily: 'var(--mono)', lineHeight: '1.6' },
    '.cm-content': { padding: '10px 0 40px' },
    '.cm-cursor': { borderLeft: '2px solid var(--lime)' },
    '.cm-gutters': { border: '0', background: 'var(--ink)', color: '#666d99' },
    '.cm-activeLine, .cm-activeLineGutter': { background: '#ffffff08' },
    '.cm-selectionBackground, &.cm-focused > .cm-scroller > .cm-selectionLayer .cm-selectionBackground': {
      background: '#2f3a78',
    },
    '.cm-selectionMatch': { background: '#62c8ff20' },
    '.cm-panels': { background: 'var(--raised)' },
    '.cm-tooltip': { border: '1px solid #3a4172', borderRadius: '8px', background: 'var(--raised)' },
    '.cm-tooltip.cm-tooltip-autocomplete > ul': { padding: '4px', fontFamily: 'var(--mono)' },
    '.cm-tooltip.cm-tooltip-autocomplete > ul > li': { padding: '3px 8px', borderRadius: '5px' },
    '.cm-tooltip-autocomplete ul li[aria-selected]': { background: '#35407e' },
    '.cm-completionMatchedText': { color: 'var(--lime)', textDecoration: 'none' },
    '.cm-tooltip.cm-completionInfo': { padding: '0' },
    // CodeMirror's own underlines are data: images, which the page's content security policy forbids.
    '.cm-lintRange': { backgroundImage: 'none', textDecoration: 'underline wavy', textUnderlineOffset: '3px' },
    '.cm-lintRange-error': { textDecorationColor: 'var(--rose)', backgroundColor: '#ff5c7c28' },
    '.cm-lintRange-warning': { textDecorationColor: 'var(--gold)' },
    '.cm-diagnostic': { maxWidth: 'min(380px, 80vw)', padding: '8px 12px' },
    '.help': { display: 'grid', gap: '4px', maxWidth: 'min(340px, 80vw)', padding: '9px 12px', lineHeight: '1.4' },
    '.help p': { margin: '0' },
    '.help b, .help code': { color: 'var(--sky)', fontFamily: 'var(--mono)' },
    '.help small': { color: 'var(--muted)', fontSize: '12px' },
  },
  { dark: true },
);

export const theme = [frame, syntaxHighlighting(colors)];
