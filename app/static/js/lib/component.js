// A component fills an element and returns what undoes that. These helpers make and nest them.

import { AsyncDirective, directive, nothing, render } from "lit";
import { effect, signal, untracked } from "signals";
import { toast } from "./messages.js";
import { t } from "./text.js";

/**
 * An effect that outlives its own faults, so that one broken panel cannot stop the page.
 * @param {() => void} draw
 */
export const redraw = (draw) =>
  effect(() => {
    try {
      draw();
    } catch (error) {
      reportError(error);
    }
  });

/**
 * A lit template, redrawn whenever a signal that it reads changes.
 * @param {() => unknown} template @returns {Component}
 */
export const view = (template) => (element) => {
  const stop = redraw(() => render(template(), element));
  return () => {
    stop();
    render(nothing, element);
  };
};

/** A browser never asks again for a module that failed to arrive. */
const NOT_LOADED = {
  en: "Part of the page could not be loaded. Reload the page.",
  zh: "页面的一部分未能加载，请刷新页面。",
};

/** A component that is fetched when first shown. @param {() => Promise<Component>} load @returns {Component} */
export const lazy = (load) => (element) => {
  let wanted = true;
  let dispose = () => {};
  load().then(
    (component) => {
      if (wanted) dispose = component(element);
    },
    (error) => {
      toast(t(NOT_LOADED), "error");
      reportError(error);
    },
  );
  return () => {
    wanted = false;
    dispose();
  };
};

/** @param {...(() => void)} disposers */
export const all =
  (...disposers) =>
  () => {
    for (const dispose of disposers) dispose();
  };

class Host extends AsyncDirective {
  /** @type {Component | undefined} */
  component;
  dispose = () => {};

  /** @param {Component} _component */
  render(_component) {
    return nothing;
  }

  /** @param {any} part @param {[Component]} values */
  update(part, [component]) {
    if (component !== this.component) {
      this.disconnected();
      this.component = component;
      this.dispose = untracked(() => component(part.element));
    }
    return nothing;
  }

  disconnected() {
    untracked(this.dispose);
    this.dispose = () => {};
    this.component = undefined;
  }
}

/**
 * Hands an empty element of a template to a component: html`<div ${host(chart)}></div>`. Pass the same function each
 * time.
 */
export const host = directive(Host);

/** An element's content size, which is zero until it has been laid out. @param {Element} element */
export function sizeOf(element) {
  const size = signal({ width: 0, height: 0 });
  new ResizeObserver(([{ contentRect }]) => {
    const [width, height] = [Math.floor(contentRect.width), Math.floor(contentRect.height)];
    // Redrawing inside the observer's own callback could resize its elements again, which browsers report as an error.
    requestAnimationFrame(() => {
      if (width !== size.peek().width || height !== size.peek().height) size.value = { width, height };
    });
  }).observe(element);
  return size;
}

class Styles extends AsyncDirective {
  /** @param {Record<string, string>} _properties */
  render(_properties) {
    return nothing;
  }

  /** @param {any} part @param {[Record<string, string>]} values */
  update(part, [properties]) {
    for (const [name, value] of Object.entries(properties)) part.element.style.setProperty(name, value);
    return nothing;
  }
}

/** Sets CSS properties in the one way that the security policy allows: html`<i ${styles({ width: "40%" })}></i>`. */
export const styles = directive(Styles);
