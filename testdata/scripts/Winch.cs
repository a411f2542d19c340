// Winch.dll is this file, compiled by: mcs -target:library -r:UnityEngine.dll Winch.cs
// The reference holds MonoBehaviour and the three attributes, and nothing else.
using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Serialization;

namespace Harbour
{
    public abstract class Machine<T> : MonoBehaviour
    {
        public T[] settings;
    }

    public class Winch : Machine<short>
    {
        public enum Gear : byte { Low, High }

        [Serializable]
        public struct Stop
        {
            public string name;
            public Winch next;
        }

        public const int Drums = 2;
        public static int count;
        public readonly int serial;
        [NonSerialized] public int scratch;
        int hidden;

        [SerializeField, FormerlySerializedAs("rope")] float cable;
        [SerializeReference] object load;
        public List<Gear> gears;
        public Stop[] stops;
        public int[,] grid;

        public bool Braked { get; set; }

        public void Wind(float metres, ref Stop at) { }
    }
}
