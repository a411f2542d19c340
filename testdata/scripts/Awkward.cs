// class InComment {
using System;
using System.Collections.Generic;
using UnityEngine;
using Old = UnityEngine.Serialization.FormerlySerializedAsAttribute;
using Sizes = System.Collections.Generic.List<ushort>;

namespace Harbour.Cranes
{
    /* class InBlock { */
    [AddComponentMenu("Cranes/{Jib")]
#if NETWORKED
    public sealed partial class Jib : Hoist<int>, IComparable {
#else
    public sealed partial class Jib : MonoBehaviour {
#endif
        const string Verbatim = @"a ""quoted"" } \";
        static readonly char[] Signs = { '{', '\'', '"', '\\', '扉' };
        string label = $"{(reach > 1 ? "far}" : $"{reach:0.0'm}")} {{ {name}";
        string raw = """ " "" } class InRaw { """;
        string holes = $$"""{ {{Label("""}""")}} """;

        [FormerlySerializedAs("range"), Tooltip("]")] public float reach = 1, slew, tilt = Min<A, B, C>(1, 2);
        [SerializeField] Sizes @class;
        [SerializeReference] List<ILoad> loads = new() { null };
        [NonSerialized] public int scratch;
        public (int, int) pair;
        public int[,] grid;
        public event Action Lifted;
        [field: SerializeField, FormerlySerializedAs(nameof(Höhe))] public long Height { get; private set; } = 2;
        public int Höhe => loads.Count switch { 0 => 0, _ => 1 };
        public int this[int at] { get { return at; } }

        Jib() : base() { }
        public static bool operator ==(Jib a, Jib b) { return true; }
        int IComparable.CompareTo(object other) => 0;
        public void Lift<T>(ref float by, [Note] string why = ")") where T : class, new() { if (by < 0) { } }

        [Serializable] public struct Stop { public global::UnityEngine.Vector3[] points; }
        enum Gear : byte { Low = 1 << 0, High }
    }

#if false
    It's no code { at all
#endif
    public interface ILoad { void Drop(); }
    public record Receipt(int Tons) : Paper(Tons);
}
