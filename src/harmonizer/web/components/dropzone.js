// Uploads files to an API route. See `Dropzone` in pages/components.py.
export default {
  template: `
    <div class="stack tight">
      <label class="dropzone" :class="{ over }">
        <input type="file" :multiple="multiple" :aria-label="label" @change="choose($event.target)">
        <strong>{{ progress === null ? label : "Uploading… " + progress + "%" }}</strong>
        <span class="quiet">{{ hint }}</span>
      </label>
      <div class="notice bad" role="alert">{{ error }}</div>
      <div v-if="refused"><button class="btn danger" @click="send(refused, insist.to)">{{ insist.label }}</button></div>
    </div>`,
  props: ["label", "hint", "to", "field", "multiple", "insist"],
  emits: ["done"],
  data: () => ({ over: false, progress: null, error: "", refused: null }),
  // The whole window takes the drop: a near miss would make the browser leave the page.
  mounted() {
    for (const type of ["dragover", "dragleave", "drop"]) window.addEventListener(type, this.drag);
  },
  unmounted() {
    for (const type of ["dragover", "dragleave", "drop"]) window.removeEventListener(type, this.drag);
  },
  methods: {
    drag(event) {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      this.over = event.type === "dragover";
      if (event.type === "drop") this.send([...event.dataTransfer.files]);
    },
    choose(input) {
      this.send([...input.files]);
      input.value = "";
    },
    send(files, to = this.to) {
      if (!files.length) return;
      const form = new FormData();
      for (const file of files) form.append(this.field, file);
      const request = new XMLHttpRequest();
      request.responseType = "json";
      request.upload.onprogress = (event) => (this.progress = Math.round((100 * event.loaded) / event.total));
      request.onloadend = () => {
        this.progress = null;
        this.refused = request.status === 409 && this.insist ? files : null;
        if (request.status >= 200 && request.status < 300) this.$emit("done", { answer: request.response });
        else this.error = request.response?.detail ?? "The upload failed. If it is a folder, zip it first.";
      };
      this.error = "";
      this.progress = 0;
      request.open("POST", to);
      request.send(form);
    },
  },
};
