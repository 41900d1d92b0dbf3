// The output's rows, fetched a block at a time. See `Grid` in pages/components.py.
import { AllCommunityModule, ModuleRegistry, createGrid, themeQuartz } from "nicegui-aggrid";

ModuleRegistry.registerModules([AllCommunityModule]);

const MARKS = ["withheld", "missing", "duplicate", "warning", "omitted", "edited"];
const theme = themeQuartz.withParams({
  accentColor: "#0b5f4f",
  borderColor: "#e0e3dc",
  columnBorder: true,
  fontFamily: "inherit",
  fontSize: 13,
  foregroundColor: "#1d2a27",
  headerBackgroundColor: "#fafaf6",
  headerFontWeight: 600,
  cellHorizontalPadding: 10,
  rowHeight: 28,
  headerHeight: 32,
});

const textOf = (row, slot) => (row ? (row.values[slot] ?? row.sources[slot] ?? "") : "");

export default {
  template: `<div class="grid" @keydown.esc.capture="reportCancel" @paste="reportPaste"></div>`,
  props: ["source", "columns", "version", "spot", "longest", "selectable", "longestPaste", "locked"],
  emits: ["cell", "edit", "cancel", "select", "cells"],
  mounted() {
    this.widths = {};
    this.wanted = this.spot;
    this.api = createGrid(this.$el, {
      theme,
      rowModelType: "infinite",
      // Every edit fetches all cached blocks again, so they are few and small.
      cacheBlockSize: 40,
      maxBlocksInCache: 4,
      blockLoadDebounceMillis: 15,
      datasource: this.source ? this.datasource() : undefined,
      columnDefs: this.definitions(),
      defaultColDef: { sortable: false, suppressMovable: true, cellDataType: false },
      getRowId: ({ data }) => String(data.row),
      rowSelection: this.selectable ? { mode: "multiRow", headerCheckbox: false } : undefined,
      selectionColumnDef: { pinned: true, width: 38, suppressNavigable: true },
      onSelectionChanged: () => this.$emit("select", { rows: this.api.getSelectedRows().map(({ row }) => row) }),
      readOnlyEdit: true,
      stopEditingWhenCellsLoseFocus: true,
      enterNavigatesVerticallyAfterEdit: true,
      // Tab leaves the grid, as it leaves any other control. The arrow keys move within it.
      tabToNextCell: ({ editing, nextCellPosition }) => (editing && nextCellPosition) || false,
      tabToNextHeader: () => false,
      onCellFocused: () => this.reportFocus(),
      onCellEditingStopped: () => this.isStale && this.refresh(),
      onCellEditRequest: ({ data, column, newValue, oldValue }) => {
        const edit = { row: data.row, slot: column.getColId(), value: this.clipped(newValue), seen: data.version };
        if ((newValue ?? "") !== oldValue) this.$emit("edit", edit);
      },
    });
  },
  unmounted() {
    this.api.destroy();
  },
  watch: {
    source() {
      this.api.deselectAll();
      this.api.setGridOption("datasource", this.datasource());
    },
    version() {
      // The rows may be others now.
      if (this.selectable) this.api.deselectAll();
      this.refresh();
    },
    columns(now, before) {
      if (JSON.stringify(now) !== JSON.stringify(before)) this.api.setGridOption("columnDefs", this.definitions());
    },
    spot(now, before) {
      if (now.asked === before?.asked) return;
      this.wanted = now;
      this.refresh();
    },
  },
  methods: {
    // The socket drops a huge message. One character too many is enough for the server to say why not.
    clipped(text) {
      return text && [...text].slice(0, this.longest + 1).join("");
    },
    reportCancel({ target }) {
      const [cell] = this.api.getEditingCells();
      const before = cell && textOf(this.api.getDisplayedRowAtIndex(cell.rowIndex)?.data, cell.colId);
      if (cell && target.value && target.value !== before) this.$emit("cancel", this.clipped(target.value));
    },
    // One cell is an edit. A block of cells is for the page to read.
    reportPaste(event) {
      if (this.locked) return;
      const text = event.clipboardData.getData("text/plain").replace(/\r?\n$/, "");
      const isBlock = /[\t\n]/.test(text);
      const cell = this.api.getFocusedCell();
      const data = cell && this.api.getDisplayedRowAtIndex(cell.rowIndex)?.data;
      if (isBlock && this.longestPaste) {
        event.preventDefault();
        this.api.stopEditing(true);
        this.$emit("cells", { text: text.slice(0, this.longestPaste + 1) });
      } else if (!isBlock && text && data && !this.api.getEditingCells().length && !cell.column.getColId().startsWith("#")) {
        this.$emit("edit", { row: data.row, slot: cell.column.getColId(), value: this.clipped(text), seen: data.version });
      }
    },
    definitions() {
      const number = { colId: "#", headerName: "", pinned: true, width: 66, cellClass: "quiet" };
      return [
        { ...number, suppressNavigable: true, valueGetter: ({ data }) => data && data.row + 1 },
        ...this.columns.map(({ slot, title, pinned }) => ({
          colId: slot,
          headerName: title,
          headerTooltip: `${title} (${slot})`,
          pinned,
          initialWidth: 140,
          editable: ({ data }) => Boolean(data) && !this.locked && !slot.startsWith("#"),
          valueGetter: ({ data }) => textOf(data, slot),
          cellClassRules: Object.fromEntries(MARKS.map((mark) => [`cell-${mark}`, ({ data }) => data?.marks[slot] === mark])),
        })),
      ];
    },
    datasource() {
      const source = this.source;
      return {
        getRows: async ({ startRow, endRow, successCallback, failCallback }) => {
          const range = `offset=${startRow}&limit=${endRow - startRow}`;
          const response = await fetch(`${source}${source.includes("?") ? "&" : "?"}${range}`).catch(() => null);
          if (!response?.ok || source !== this.source) return failCallback();
          const { rows, total, version } = await response.json();
          // The cell being edited keeps the version that its editor saw, so a clash is noticed.
          if (this.api.getEditingCells().length && this.api.getDisplayedRowAtIndex(startRow)?.data) {
            this.isStale = true;
            return failCallback();
          }
          successCallback(rows.map((row) => ({ ...row, version })), total);
          this.fitColumns(rows);
          this.$nextTick(() => (this.wanted ? this.goTo(this.wanted, total) : this.reportFocus()));
        },
      };
    },
    // Once for each column, so that nothing moves while someone scrolls or edits.
    fitColumns(rows) {
      const fresh = this.columns.filter(({ slot }) => !this.widths[slot] && rows.length);
      for (const { slot, title } of fresh) {
        const longest = Math.max(Math.min(title.length, 26) + 1, ...rows.map((row) => textOf(row, slot).length));
        this.widths[slot] = Math.min(Math.max(6.8 * longest + 26, 70), 280);
      }
      this.api.setColumnWidths(fresh.map(({ slot }) => ({ key: slot, newWidth: this.widths[slot] })));
    },
    refresh() {
      this.isStale = this.api.getEditingCells().length > 0;
      if (!this.isStale) this.api.refreshInfiniteCache();
    },
    goTo({ slot, position }, total) {
      this.wanted = null;
      this.api.ensureColumnVisible(slot, "middle");
      if (position >= total) return;
      this.api.ensureIndexVisible(position, "middle");
      this.api.setFocusedCell(position, slot);
    },
    reportFocus() {
      const cell = this.api.getFocusedCell();
      const data = cell && this.api.getDisplayedRowAtIndex(cell.rowIndex)?.data;
      const slot = cell?.column.getColId();
      if (data && slot !== "#" && !slot.startsWith("ag-")) this.$emit("cell", { row: data.row, slot });
    },
  },
};
