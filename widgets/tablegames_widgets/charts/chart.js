// <tg-chart figure="{plotly JSON}" summary="what it shows, in words">
//
// A colour in the figure may be a theme variable, "var(--name)". Every string is shown as plain
// text, with "\n" for a new line, except a hovertemplate, which must not hold what a user wrote.
// The element fires "tg-drawn" after each drawing.

import { baseUrl, defineElement } from "../web/static/page.js";

const CHART_CONFIG = {
  // The mode bar links to plotly's own site, and offers to upload the chart there.
  displayModeBar: false,
  showTips: false,
  typesetMath: false,
  doubleClick: false,
};

const LONGEST_FRAME_MS = 100;

let plotlyLoading;

function loadPlotly() {
  // This bundle sets window.Plotly whether or not the page has an AMD loader.
  plotlyLoading ??= new Promise((resolve, reject) => {
    const script = document.createElement("script");
    script.src = `${baseUrl()}tablegames/plotly.min.js`;
    script.onload = () => resolve(window.Plotly);
    script.onerror = () => {
      plotlyLoading = undefined;
      script.remove();
      reject(new Error("plotly did not load"));
    };
    document.head.append(script);
  });
  return plotlyLoading;
}

// A hidden page paints nothing, so it does not wait for long.
function nextPaint() {
  return new Promise((resolve) => {
    requestAnimationFrame(() => setTimeout(resolve));
    setTimeout(resolve, LONGEST_FRAME_MS);
  });
}

function asChartText(text) {
  return text
    .replaceAll("&", "&amp;")
    .replaceAll("<", "&lt;")
    .replaceAll(">", "&gt;")
    .replaceAll("\n", "<br>");
}

/** Copy part of a figure, with theme colours looked up and text made harmless. */
function forPlotly(value, colourOf, key = "") {
  if (Array.isArray(value)) return value.map((item) => forPlotly(item, colourOf, key));
  if (value && typeof value === "object") {
    return Object.fromEntries(
      Object.entries(value).map(([name, item]) => [name, forPlotly(item, colourOf, name)]),
    );
  }
  if (typeof value !== "string" || key === "hovertemplate") return value;
  return key.endsWith("color") ? colourOf(value) : asChartText(value);
}

function chartTemplate(style) {
  const font = { family: style.fontFamily, size: parseFloat(style.fontSize), color: style.color };
  const axis = {
    fixedrange: true,
    zeroline: false,
    ticklabelstandoff: 3,
    gridcolor: "var(--chart-grid)",
    linecolor: "var(--chart-axis)",
    title: { font: { size: font.size } },
  };
  return {
    layout: {
      font,
      paper_bgcolor: "rgba(0,0,0,0)",
      plot_bgcolor: "rgba(0,0,0,0)",
      showlegend: false,
      dragmode: false,
      hoverlabel: { bgcolor: "var(--chart-paper)", bordercolor: "var(--chart-axis)", font },
      xaxis: { ...axis, showgrid: false, showline: true },
      yaxis: axis,
    },
  };
}

class ChartElement extends HTMLElement {
  static observedAttributes = ["figure", "summary"];

  // Charts are drawn one at a time, so the first is on screen while the next is worked out.
  static #queue = Promise.resolve();

  #plot = document.createElement("div");
  #probe = document.createElement("span");
  #resizes = new ResizeObserver(() => this.#requestDrawing());
  #themeChanges = new MutationObserver(() => this.#requestDrawing());
  #queued = false;
  #drawn = "";

  connectedCallback() {
    this.#plot.role = "img";
    this.replaceChildren(this.#plot, this.#probe);
    this.#resizes.observe(this);
    this.#themeChanges.observe(document.documentElement, { attributes: true });
    loadPlotly().catch(() => {}); // Fetch it while the first figure is still being computed.
  }

  disconnectedCallback() {
    this.#resizes.disconnect();
    this.#themeChanges.disconnect();
    window.Plotly?.purge(this.#plot);
    this.#drawn = "";
  }

  attributeChangedCallback() {
    this.#plot.ariaLabel = this.getAttribute("summary");
    this.#requestDrawing();
  }

  #requestDrawing() {
    if (this.#queued) return;
    this.#queued = true;
    ChartElement.#queue = ChartElement.#queue
      .then(loadPlotly)
      .finally(() => (this.#queued = false))
      .then((plotly) => this.#draw(plotly))
      .catch((error) => this.#fallBackToWords(error));
  }

  async #draw(plotly) {
    const { clientWidth: width, clientHeight: height } = this;
    const json = this.getAttribute("figure");
    if (!json || !width || !height) return;

    const style = getComputedStyle(this);
    const wanted = [json, width, height, style.color, style.fontSize].join();
    if (wanted === this.#drawn) return;
    if (!this.#drawn) this.#plot.replaceChildren();
    this.#drawn = wanted;

    const { data, layout = {} } = JSON.parse(json);
    // Margins are written for 16-pixel text, and grow with the page's text size.
    for (const side in layout.margin) layout.margin[side] *= parseFloat(style.fontSize) / 16;
    const figure = { data, layout: { ...layout, width, height, template: chartTemplate(style) } };
    await plotly.react(this.#plot, { ...forPlotly(figure, this.#colours()), config: CHART_CONFIG });
    this.dispatchEvent(new Event("tg-drawn", { bubbles: true }));
    await nextPaint();
  }

  /** A function from any CSS colour to the rgb() that plotly understands. */
  #colours() {
    const known = new Map();
    return (colour) => {
      if (!known.has(colour)) {
        this.#probe.style.color = colour;
        known.set(colour, getComputedStyle(this.#probe).color);
      }
      return known.get(colour);
    };
  }

  #fallBackToWords(error) {
    console.error(error);
    window.Plotly?.purge(this.#plot);
    this.#drawn = "";
    this.#plot.textContent = `The chart could not be drawn. ${this.getAttribute("summary") ?? ""}`;
  }
}

defineElement("tg-chart", ChartElement);
