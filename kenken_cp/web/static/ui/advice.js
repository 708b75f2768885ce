// The service's advice is data: {aim, option, value}. A form's fields are named as the options are,
// so advice is worded with their labels, and advice about an option that has no field is left out.

/** Sentences, in English as the `aim` is. `where` tells how to reach the form, if it is not the one on screen. */
export function adviceFor(form, advice, where = "") {
  return advice.flatMap(({ aim, option, value }) => {
    const field = form.querySelector(`[name="${CSS.escape(option)}"]:enabled`);
    const label =
      field?.closest("label:not(.choice)") ?? field?.closest("fieldset")?.firstElementChild;
    if (!label) return [];
    const name = `“${textOf(label)}”`;
    const choice = [...(field.options ?? [])].find((each) => each.value === value)?.text ?? value;
    const how = typeof choice === "string" ? `set ${name} to “${choice}”` : `change ${name}`;
    return [`To ${aim}, ${how}${where}.`];
  });
}

/** A label's own words, without those of the field inside it. */
function textOf(label) {
  const texts = [...label.childNodes].filter((node) => node instanceof Text);
  return texts
    .map(({ data }) => data)
    .join("")
    .trim();
}
