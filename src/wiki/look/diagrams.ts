/**
 * Runs in the browser after Mermaid. Each diagram becomes a picture, so that nothing in it can run, load or style the
 * page around it. It is drawn twice, and print takes the light one. One that cannot be drawn stays as code.
 */
export const DIAGRAM_SCRIPT = `(async () => {
  let count = 0;
  async function draw(text, theme) {
    const fontFamily = getComputedStyle(document.body).fontFamily;
    mermaid.initialize({
      startOnLoad: false, securityLevel: 'strict', suppressErrorRendering: true, htmlLabels: false,
      theme, fontFamily, themeVariables: { fontFamily },
    });
    const { svg } = await mermaid.render('diagram_' + count++ + '_drawn', text);
    const root = new DOMParser().parseFromString(svg, 'text/html').querySelector('svg');
    const { width, height } = root.viewBox.baseVal;
    return { width, height, url: 'data:image/svg+xml,' + encodeURIComponent(new XMLSerializer().serializeToString(root)) };
  }
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  for (const code of document.querySelectorAll('pre.diagram')) {
    try {
      const light = await draw(code.textContent, 'neutral');
      const dark = await draw(code.textContent, 'dark');
      const picture = make('picture', { className: 'diagram' });
      picture.append(
        make('source', { media: 'screen and (prefers-color-scheme: dark)', srcset: dark.url }),
        make('img', { src: light.url, alt: code.textContent, width: light.width, height: light.height }),
      );
      // Any smaller and its words could not be read, so it scrolls instead.
      picture.lastChild.style.minWidth = light.width * 0.65 + 'px';
      code.replaceWith(picture);
    } catch (error) {
      code.dataset.problem = String(error.message).split('\\n')[0].slice(0, 120);
    }
  }
})();
`;
