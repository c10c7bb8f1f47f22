package functools

import py "github.com/krait-lang/krait/objects"

// Cache is the function that lru_cache returns.
//
// The key of a lone int or str argument is that argument, and any other key is a
// tuple. A bounded cache keeps its results in order of use, the oldest first.
type Cache struct {
	py.Header
	Func         py.Value
	Results      *py.Dict // always the same dict
	MaxSize      int      // negative for no bound
	Typed        bool
	Hits, Misses int

	infoType py.Value
	attrs    *py.Dict
}

// CacheType is the type of a Cache.
//
//krait:type Cache
var CacheType = &py.Type{
	Name:  "functools._lru_cache_wrapper",
	Doc:   "A function that remembers its results.",
	Flags: py.MethodDescriptor | py.Weakrefable,
}

// keywordMark separates the positional arguments in a key from the others.
var keywordMark = py.Value{P: &py.Header{Type: py.ObjectType}}

//krait:new _lru_cache_wrapper(user_function, maxsize, typed, cache_info_type)
func cacheNew(t *py.Thread, typ *py.Type, function, maxSize py.Value, typed bool, infoType py.Value) (*Cache, error) {
	c := &Cache{Header: py.Header{Type: typ}, Func: function, Results: py.NewDict(), MaxSize: -1, Typed: typed, infoType: infoType}
	switch {
	case !py.Callable(function):
		return nil, t.Errorf(py.TypeError, "the first argument must be callable")
	case maxSize.IsNone():
		return c, nil
	case !py.HasIndex(maxSize):
		return nil, t.Errorf(py.TypeError, "maxsize should be integer or None")
	}
	size, err := t.AsInt(maxSize)
	c.MaxSize = max(size, 0)
	return c, err
}

func isOwnKey(args []py.Value) bool {
	return len(args) == 1 && (args[0].Type() == py.IntType || args[0].Type() == py.StrType)
}

// FindPlain searches an untyped cache for positional arguments, like Dict.FindPlain.
func (c *Cache) FindPlain(args []py.Value) int {
	switch {
	case !isOwnKey(args):
		return c.Results.FindTuple(args)
	case args[0].IsInt():
		return c.Results.FindInt(args[0].Int())
	}
	return c.Results.FindPlain(args[0])
}

// Hit counts a use of entry i and returns its result.
func (c *Cache) Hit(i int) py.Value {
	c.Hits++
	result := c.Results.Entries[i].Value
	if c.MaxSize > 0 {
		c.Results.MoveToEnd(i)
	}
	return result
}

// PutPlain stores the result of a call for which FindPlain returned Missing, and
// reports whether it could do so without running Python code.
func (c *Cache) PutPlain(args []py.Value, result py.Value) (stored bool) {
	switch {
	case !isOwnKey(args):
		stored = c.Results.PutTuple(args, result)
	case args[0].IsInt():
		stored = c.Results.PutInt(args[0].Int(), result)
	default:
		stored = c.Results.PutPlain(args[0], result)
	}
	c.evict()
	return stored
}

func (c *Cache) evict() {
	if c.MaxSize >= 0 && c.Results.N > c.MaxSize {
		c.Results.DeleteAt(c.Results.Next(0))
	}
}

func (c *Cache) key(args []py.Value, kwnames *py.Tuple) py.Value {
	if !c.Typed && kwnames.Len() == 0 && isOwnKey(args) {
		return args[0]
	}
	positional := len(args) - kwnames.Len()
	items := append(make([]py.Value, 0, 8), args[:positional]...)
	if kwnames.Len() > 0 {
		items = append(items, keywordMark)
		for i, name := range kwnames.Items() {
			items = append(items, name, args[positional+i])
		}
	}
	if c.Typed {
		for _, v := range args {
			items = append(items, v.Type().Value())
		}
	}
	return py.NewTuple(items...).Value()
}

//krait:slot _lru_cache_wrapper.Call
func cacheCall(t *py.Thread, c *Cache, args []py.Value, kwnames *py.Tuple) (py.Value, error) {
	if c.MaxSize == 0 {
		c.Misses++
		return t.CallKw(c.Func, args, kwnames)
	}
	if !c.Typed && kwnames == nil {
		if i := c.FindPlain(args); i >= 0 {
			return c.Hit(i), nil
		}
	}
	key := c.key(args, kwnames)
	hash, err := t.Hash(key)
	if err != nil {
		return py.Value{}, err
	}
	i, err := c.Results.Lookup(t, key, hash)
	if err != nil {
		return py.Value{}, err
	}
	if i >= 0 {
		return c.Hit(i), nil
	}
	c.Misses++
	result, err := t.CallKw(c.Func, args, kwnames)
	if err != nil {
		return py.Value{}, err
	}
	// The call may have stored this key itself, by recursion or on another thread.
	if i, err = c.Results.Lookup(t, key, hash); i < 0 && err == nil {
		c.Results.Insert(key, hash, result)
		c.evict()
	}
	return result, err
}

//krait:slot _lru_cache_wrapper.Get
func cacheGet(c *Cache, obj py.Value, _ *py.Type) py.Value { return bind(c.Value(), obj) }

//krait:slot _lru_cache_wrapper.Dict
func cacheDict(c *Cache) **py.Dict { return &c.attrs }

//krait:method _lru_cache_wrapper.cache_info()
func cacheInfo(t *py.Thread, c *Cache) (py.Value, error) {
	maxSize := py.None
	if c.MaxSize >= 0 {
		maxSize = py.Int(c.MaxSize)
	}
	return t.Call(c.infoType, py.Int(c.Hits), py.Int(c.Misses), maxSize, py.Int(c.Results.N))
}

//krait:method _lru_cache_wrapper.cache_clear()
func cacheClear(c *Cache) {
	c.Results.Clear()
	c.Hits, c.Misses = 0, 0
}

//krait:method _lru_cache_wrapper.__reduce__()
func cacheReduce(t *py.Thread, c *Cache) (py.Value, error) {
	return t.GetAttr(c.Value(), py.Intern("__qualname__"))
}

//krait:method _lru_cache_wrapper.__copy__()
func cacheCopy(c *Cache) *Cache { return c }

//krait:method _lru_cache_wrapper.__deepcopy__(memo, /)
func cacheDeepCopy(c *Cache, _ py.Value) *Cache { return c }
