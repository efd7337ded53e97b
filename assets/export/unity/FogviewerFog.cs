using System;
using UnityEngine;

/// <summary>Put this on any object to change the fog, in the inspector or from a script. Without it, the preset shows.</summary>
[ExecuteAlways]
public partial class FogviewerFog : MonoBehaviour
{
    /// <summary>Lengths are metres, and colours are linear light.</summary>
    [Serializable]
    public partial class Settings
    {
$fields
        /// <summary>Part of the way from one fog to another: a share of 0 is the first, and 1 is the second.</summary>
        public static Settings Mix(Settings first, Settings second, float share)
        {
            return new Settings
            {
$mixing            };
        }

        static float ByRatio(float first, float second, float share)
        {
            return first > 0 && second > 0 ? first * Mathf.Pow(second / first, share) : Mathf.Lerp(first, second, share);
        }

        static Vector3 Turned(Vector3 first, Vector3 second, Vector3 up, float share)
        {
            return (Vector3.Lerp(first, second, share) + up * (0.001f * share * (1 - share))).normalized;
        }
    }

    [Tooltip("If set, the fog takes this light's direction and, when lit, its colour and intensity.")]
    public Light sun;

    [Tooltip("Lit fog takes the scene's ambient light as the sky's.")]
    public bool followAmbientLight;

    public Settings settings = new Settings();

    [Serializable]
    public class Moment
    {
        public string name;
        public float seconds;
        public Settings settings;
    }

    [Tooltip("The looks of the preset's timeline, in order.")]
    public Moment[] moments =
    {
$moments    };

    /// <summary>The settings at a time of that timeline.</summary>
    public Settings At(float seconds)
    {
        if (moments.Length == 0) return new Settings();
        int next = Array.FindIndex(moments, moment => moment.seconds > seconds);
        Moment second = moments[next < 0 ? moments.Length - 1 : next], first = next > 0 ? moments[next - 1] : second;
        return Settings.Mix(first.settings, second.settings, Mathf.InverseLerp(first.seconds, second.seconds, seconds));
    }

    const string Uniform = "_FogviewerValues";
    readonly Vector4[] values = new Vector4[$packed];
    readonly Color[] ambient = new Color[1];
    static readonly Vector3[] Upward = { Vector3.up };

    void LateUpdate()
    {
$packing
        if (sun != null)
        {
            Put($sun_direction, -sun.transform.forward);
            Put($sun_light, sun.color.linear * (sun.isActiveAndEnabled ? sun.intensity / settings.exposure : 0));
            Put($sun_sharpness, 1);
            Put($sky_turn, 0);
        }
        if (followAmbientLight)
        {
            RenderSettings.ambientProbe.Evaluate(Upward, ambient);
            Put($sky_light, ambient[0] / settings.exposure);
        }
        SendForm();
        Shader.SetGlobalVectorArray(Uniform, values);
    }

    // A look that has form or lamps comes with FogviewerFog.Form.cs, which has this.
    partial void SendForm();

    void OnDisable()
    {
        Shader.SetGlobalVectorArray(Uniform, new Vector4[values.Length]);
    }

    void Put(int at, float value)
    {
        values[at / 4][at % 4] = value;
    }

    void Put(int at, Vector3 value)
    {
        for (int axis = 0; axis < 3; axis++) Put(at + axis, value[axis]);
    }

    void Put(int at, Color value)
    {
        Put(at, new Vector3(value.r, value.g, value.b));
    }
}
