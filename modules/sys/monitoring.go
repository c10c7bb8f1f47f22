package sys

import (
	"math/bits"
	"strings"

	py "github.com/krait-lang/krait/objects"
	"github.com/krait-lang/krait/vm"
)

//krait:module monitoring
var monitoringModule = &py.ModuleDef{Name: "sys.monitoring", Doc: "Events of running code, for debuggers and coverage tools.", Init: initMonitoring}

// eventNames is in the order of the events' bits.
const eventNames = `PY_START PY_RESUME PY_RETURN PY_YIELD CALL LINE INSTRUCTION JUMP BRANCH_LEFT BRANCH_RIGHT
	STOP_ITERATION RAISE EXCEPTION_HANDLED PY_UNWIND PY_THROW RERAISE C_RETURN C_RAISE BRANCH`

func initMonitoring(t *py.Thread, m *py.Module) error {
	events := py.NewDict()
	for bit, name := range strings.Fields(eventNames) {
		events.SetString(name, py.Int(1<<bit))
	}
	events.SetString("NO_EVENTS", py.Int(0))
	m.Add("events", py.NewNamespace(events))
	m.Add("DEBUGGER_ID", py.Int(0))
	m.Add("COVERAGE_ID", py.Int(1))
	m.Add("PROFILER_ID", py.Int(2))
	m.Add("OPTIMIZER_ID", py.Int(5))
	for _, name := range []string{"MISSING", "DISABLE"} {
		sentinel, err := t.Call(py.ObjectType.Value())
		if err != nil {
			return err
		}
		m.Add(name, sentinel)
	}
	vm.ThreadOf(t).VM.Monitoring.Disable = m.Dict.GetString("DISABLE")
	return nil
}

func toolOf(t *py.Thread, id int) (*vm.Tool, error) {
	tools := &vm.ThreadOf(t).VM.Monitoring.Tools
	if id < 0 || id >= len(tools) {
		return nil, t.Errorf(py.ValueError, "invalid tool %d (must be between 0 and %d)", id, len(tools)-1)
	}
	return &tools[id], nil
}

// withTool changes a tool that is in use, after checking the events that it is to get.
func withTool(t *py.Thread, id, events int, change func(*vm.Tool)) error {
	tool, err := toolOf(t, id)
	names := strings.Fields(eventNames)
	switch unreported := uint(events) &^ uint(vm.ReportedEvents); {
	case err != nil:
		return err
	case tool.Name.IsZero():
		return t.Errorf(py.ValueError, "tool %d is not in use", id)
	case unreported>>len(names) != 0:
		return t.Errorf(py.ValueError, "invalid event set %#x", events)
	case unreported != 0:
		return t.Errorf(py.NotImplementedError, "krait does not report the event %s", names[bits.TrailingZeros(unreported)])
	}
	change(tool)
	vm.ThreadOf(t).VM.UpdateMonitoring()
	return nil
}

//krait:func monitoring.use_tool_id(tool_id, name, /)
func useTool(t *py.Thread, id int, name *py.Str) error {
	tool, err := toolOf(t, id)
	if err != nil {
		return err
	}
	if !tool.Name.IsZero() {
		return t.Errorf(py.ValueError, "tool %d is already in use", id)
	}
	tool.Name = name.Value()
	return nil
}

//krait:func monitoring.clear_tool_id(tool_id, /)
func clearTool(t *py.Thread, id int) error {
	tool, err := toolOf(t, id)
	if err == nil {
		*tool = vm.Tool{Name: tool.Name}
		vm.ThreadOf(t).VM.UpdateMonitoring()
	}
	return err
}

//krait:func monitoring.free_tool_id(tool_id, /)
func freeTool(t *py.Thread, id int) error {
	err := clearTool(t, id)
	if err == nil {
		vm.ThreadOf(t).VM.Monitoring.Tools[id].Name = py.Value{}
	}
	return err
}

//krait:func monitoring.get_tool(tool_id, /)
func toolName(t *py.Thread, id int) (py.Value, error) {
	tool, err := toolOf(t, id)
	if err != nil {
		return py.Value{}, err
	}
	return tool.Name.Or(py.None), nil
}

//krait:func monitoring.register_callback(tool_id, event, func, /)
func registerCallback(t *py.Thread, id, event int, callback py.Value) (py.Value, error) {
	tool, err := toolOf(t, id)
	if err != nil {
		return py.Value{}, err
	}
	if bits.OnesCount32(uint32(event)) != 1 {
		return py.Value{}, t.Errorf(py.ValueError, "The callback can only be set for one event at a time")
	}
	if callback.IsNone() {
		callback = py.Value{}
	}
	slot := &tool.Callbacks[bits.TrailingZeros32(uint32(event))]
	callback, *slot = *slot, callback
	return callback.Or(py.None), nil
}

//krait:func monitoring.get_events(tool_id, /)
func getEvents(t *py.Thread, id int) (int, error) {
	tool, err := toolOf(t, id)
	if err != nil {
		return 0, err
	}
	return int(tool.Events), nil
}

//krait:func monitoring.set_events(tool_id, event_set, /)
func setEvents(t *py.Thread, id, events int) error {
	return withTool(t, id, events, func(tool *vm.Tool) { tool.Events = vm.Events(events) })
}

//krait:func monitoring.get_local_events(tool_id, code, /)
func getLocalEvents(t *py.Thread, id int, code *vm.Code) (int, error) {
	tool, err := toolOf(t, id)
	if err != nil {
		return 0, err
	}
	return int(tool.Local[code]), nil
}

//krait:func monitoring.set_local_events(tool_id, code, event_set, /)
func setLocalEvents(t *py.Thread, id int, code *vm.Code, events int) error {
	return withTool(t, id, events, func(tool *vm.Tool) {
		if tool.Local == nil {
			tool.Local = map[*vm.Code]vm.Events{}
		}
		if tool.Local[code] = vm.Events(events); events == 0 {
			delete(tool.Local, code)
		}
	})
}

//krait:func monitoring.restart_events()
func restartEvents(t *py.Thread) {
	tools := &vm.ThreadOf(t).VM.Monitoring.Tools
	for i := range tools {
		tools[i].Disabled = nil
	}
}
