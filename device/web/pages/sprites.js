// Keeps each sheet of SVG symbols in the page. A browser would fetch it again for every <use> that is drawn.

const sheets = new Set();

// Turns "/pages/icons.svg#heart" into the id of its copy, which appears as soon as the sheet has loaded.
export function localSymbol(href) {
  const [url, id] = href.split("#");
  if (!url) return href;
  const prefix = `${url.replace(/\W/g, "-")}-`;
  if (!sheets.has(url)) load(url, prefix);
  return `#${prefix}${id}`;
}

// The security policy allows no markup from a string, and only this older request parses for itself.
function load(url, prefix) {
  sheets.add(url);
  const request = new XMLHttpRequest();
  request.open("GET", url);
  request.onloadend = () => {
    const sheet = request.responseXML?.documentElement;
    if (!sheet) return sheets.delete(url);
    for (const attribute of [...sheet.querySelectorAll("*")].flatMap((each) => [...each.attributes])) {
      if (attribute.name === "id") attribute.value = prefix + attribute.value;
      else if (attribute.name === "href") attribute.value = attribute.value.replace(/^#/, `#${prefix}`);
      else attribute.value = attribute.value.replace("url(#", `url(#${prefix}`);
    }
    document.getElementById("sprites").append(...sheet.children);
  };
  request.send();
}
