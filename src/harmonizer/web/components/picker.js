// A combobox. See `Picker` in pages/components.py.
export default {
  template: `
    <div class="picker">
      <input ref="box" class="input" role="combobox" autocomplete="off" spellcheck="false" data-key="/"
        :aria-label="label" :placeholder="placeholder" :aria-expanded="isOpen" :aria-controls="listId"
        :aria-activedescendant="isOpen && active >= 0 ? listId + active : null"
        :autofocus="autofocus" :value="text" @input="type($event.target.value)" @click="search"
        @blur="wanted = false" @keydown="press">
      <button v-if="action" type="button" class="btn" :disabled="!text.trim()" @click="pick(text)">{{ action }}</button>
      <ul v-if="isOpen" ref="list" :id="listId" role="listbox" :aria-label="label" :style="place" @mousedown.prevent>
        <li v-for="(option, index) in found" :id="listId + index" role="option" :aria-selected="index === active"
          @click="pick(option.value)">
          <span>{{ option.label || option.value }}</span>
          <small v-if="option.detail">{{ option.detail }}</small>
        </li>
        <li v-if="!found.length" class="quiet">{{ noMatch }}</li>
      </ul>
    </div>`,
  props: ["label", "source", "options", "placeholder", "action", "remember", "autofocus", "noMatch", "longest"],
  emits: ["pick", "entered"],
  data() {
    const text = (this.remember && sessionStorage.getItem(this.remember)) || "";
    return { text, found: [], active: -1, wanted: false, latest: null, place: {}, listId: Vue.useId() };
  },
  mounted() {
    if (this.text) this.send("entered", this.text);
    if (this.autofocus) this.$refs.box.focus();
    window.addEventListener("scroll", this.position, true);
  },
  unmounted() {
    window.removeEventListener("scroll", this.position, true);
  },
  computed: {
    isOpen() {
      return this.wanted && (this.found.length > 0 || (this.noMatch !== "" && this.text !== ""));
    },
  },
  methods: {
    type(text) {
      this.text = text;
      this.active = -1;
      this.send("entered", text);
      if (this.remember) sessionStorage.setItem(this.remember, text);
      this.search();
    },
    search() {
      const request = (this.latest = this.lookUp(this.text).then((found) => {
        if (request !== this.latest || !this.$refs.box) return;
        this.found = found;
        this.position();
        this.wanted = document.activeElement === this.$refs.box;
        // Enter must never swap free text for something merely like it.
        this.active = !this.action && this.text && found.length ? 0 : -1;
      }));
    },
    // Fixed to the window, so that no scrolling list clips it, on whichever side has room.
    position() {
      const { top, bottom, left, width } = this.$el.getBoundingClientRect();
      const below = innerHeight - bottom;
      const isBelow = below > 260 || below > top;
      this.place = {
        left: `${left}px`,
        width: `${width}px`,
        maxHeight: `${Math.min(340, (isBelow ? below : top) - 16)}px`,
        ...(isBelow ? { top: `${bottom + 4}px` } : { bottom: `${innerHeight - top + 4}px` }),
      };
    },
    async lookUp(text) {
      if (!this.source) {
        const wanted = text.trim().toLowerCase();
        return this.options.filter((each) => (each.label + each.value).toLowerCase().includes(wanted)).slice(0, 100);
      }
      const response = await fetch(`${this.source}${this.source.includes("?") ? "&" : "?"}q=${encodeURIComponent(text)}`).catch(() => null);
      const found = response?.ok ? await response.json() : [];
      const first = text ? [] : this.options;
      return [...first, ...found.filter((each) => !first.some(({ value }) => value === each.value))];
    },
    async press(event) {
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (step && !this.isOpen) {
        this.search();
      } else if (step && this.found.length) {
        event.preventDefault();
        this.active = Math.max(0, Math.min(this.found.length - 1, this.active + step));
        await this.$nextTick();
        this.$refs.list?.children[this.active].scrollIntoView({ block: "nearest" });
      } else if (event.key === "Escape" && this.isOpen) {
        event.stopPropagation();
        this.wanted = false;
      } else if (event.key === "Enter") {
        await this.latest;
        if (this.isOpen && this.active >= 0) this.pick(this.found[this.active].value);
        else if (this.action && this.text.trim()) this.pick(this.text);
      }
    },
    pick(value) {
      this.wanted = false;
      this.latest = null;
      this.text = this.action ? value : "";
      this.send("pick", value);
    },
    // The socket drops a huge message. One character too many is enough for the server to say why not.
    send(event, text) {
      this.$emit(event, [...text].slice(0, this.longest + 1).join(""));
    },
  },
};
